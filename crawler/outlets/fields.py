"""What a parser or an importer knows of one article."""

from dataclasses import dataclass
from datetime import datetime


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
    degraded: bool = False  # the outlet's selectors failed and a general method stood in
