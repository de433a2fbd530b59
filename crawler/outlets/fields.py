"""What a parser or an importer knows of one article."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from common import clock

# In characters. A crawled field is cut here; an imported row that goes past it is refused.
MAX_LENGTHS = {
    "url": 2_000,
    "title": 2_000,
    "description": 10_000,
    "body": 200_000,
    "author": 1_000,
    "section": 100,
}
MAX_TAGS = 100
MAX_TAG_LENGTH = 200
EARLIEST = datetime(1980, 1, 1, tzinfo=clock.VIETNAM)
FURTHEST_AHEAD = timedelta(days=2)


@dataclass(frozen=True, slots=True)
class ArticleFields:
    url: str = ""
    title: str = ""
    description: str = ""
    body: str = ""  # paragraphs, one a line
    author: str = ""
    section: str = ""  # the outlet's own top-level name for it
    tags: tuple[str, ...] = ()
    published: datetime | None = None  # aware; midnight in Vietnam when only the day is known
    time_known: bool = True
    degraded: bool = False  # the outlet's selectors failed and the generic parser stood in


def is_plausible(published: datetime) -> bool:
    """Whether the date can be real. Placeholders (1970) and slips (2205) stretch timelines."""
    return EARLIEST <= published <= clock.now() + FURTHEST_AHEAD
