"""The demo's six weeks of news, stored and analysed once a session.

    def test_front_page(demo, client):            # or live_server
        fire = demo.article_ids("market-fire")    # a storyline of trendsite/demo/text/

Each test gets the whole database afresh, and may change it. The clock is set to START, since the
newsroom's text depends on the date and the hour.
"""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

import pytest

from analytics.pipeline import runner
from common import clock
from crawler.models import Article, CollectedDay, Source
from crawler.store import store
from tests.snapshots import built_once
from trendsite.demo import newsroom, script, sources
from trendsite.demo.newsroom import Piece

START = datetime(2027, 1, 2, 19, 0, tzinfo=clock.VIETNAM)


@dataclass(frozen=True)
class Demo:
    start: datetime  # "now" for the newsroom
    pieces: dict[int, Piece]  # the truth about each article, by its id in the database
    storylines: dict[str, script.Storyline]

    def article_ids(self, storyline: str) -> list[int]:
        """Oldest first, reprints included."""
        return [id for id, piece in self.pieces.items() if piece.storyline == storyline]

    def ids_of_kind(self, kind: str) -> list[int]:
        """One of report, reprint, everyday, daily and digest."""
        return [id for id, piece in self.pieces.items() if piece.kind == kind]

    def keyword(self, storyline: str) -> str:
        return self.storylines[storyline].tags[0]

    def peak(self, storyline: str) -> date:
        days = [self.pieces[id].published.date() for id in self.article_ids(storyline)]
        return max(days, key=days.count)

    @property
    def rising(self) -> list[str]:
        """The storylines that broke in the last 24 hours."""
        return [name for name, line in self.storylines.items() if max(line.days) == 0]


@pytest.fixture
def demo(transactional_db, time_machine):
    time_machine.move_to(START.timestamp(), tick=False)
    built = build()
    # The clock stood still for the analysis, so this is later however long that took.
    time_machine.move_to((START + timedelta(minutes=3)).timestamp(), tick=True)
    return built


@built_once
def build():
    pieces = [piece for piece in newsroom.write(START) if piece.published <= START]
    Source.objects.all().delete()
    for outlet, source in sources.create(START.date()).items():
        store(source, [piece.fields for piece in pieces if piece.outlet == outlet])
        CollectedDay.add(source, clock.days_between(newsroom.first_day(START), START.date()))
    Source.objects.update(last_attempt=START, last_success=START)
    assert runner.run_all() == {}
    ids = dict(Article.objects.values_list("url", "id"))
    return Demo(
        START,
        {ids[piece.url]: piece for piece in pieces},
        {storyline.name: storyline for storyline in script.read().storylines},
    )
