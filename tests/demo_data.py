"""The demo's six weeks of news, stored and analysed once a session.

    def test_front_page(demo, client):            # or live_server
        fire = demo.article_ids("market-fire")    # a storyline of trendsite/demo/text/

Each test gets the whole database afresh, and may change it. The clock is set to START, since the
newsroom's text depends on the date and the hour.
"""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

import pytest
from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, transaction

from analytics.pipeline import runner
from common import clock
from crawler.models import Article, CollectedDay, Source
from crawler.store import store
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


@pytest.fixture(scope="session")
def built_demo():
    return []


@pytest.fixture
def demo(transactional_db, built_demo, time_machine):
    time_machine.move_to(START.timestamp(), tick=False)
    models = [
        model
        for app in ("common", "crawler", "analytics")
        for model in apps.get_app_config(app).get_models(include_auto_created=True)
    ]
    tables = [model._meta.db_table for model in models]
    if built_demo:
        execute(
            *(f"DELETE FROM {table}" for table in tables),
            *(f"INSERT INTO {table} SELECT * FROM demo_{table}" for table in tables),
            *connection.ops.sequence_reset_sql(no_style(), models),
        )
    else:
        built_demo.append(build(START))
        execute(
            *(f"DROP TABLE IF EXISTS demo_{table}" for table in tables),
            *(f"CREATE TABLE demo_{table} AS SELECT * FROM {table}" for table in tables),
        )
    # The clock stood still for the analysis, so this is later however long that took.
    time_machine.move_to((START + timedelta(minutes=3)).timestamp(), tick=True)
    return built_demo[0]


def execute(*statements):
    with transaction.atomic(), connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)


def build(start):
    pieces = [piece for piece in newsroom.write(start) if piece.published <= start]
    Source.objects.all().delete()
    for outlet, source in sources.create(start.date()).items():
        store(source, [piece.fields for piece in pieces if piece.outlet == outlet])
        CollectedDay.add(source, clock.days_between(newsroom.first_day(start), start.date()))
    Source.objects.update(last_attempt=start, last_success=start)
    assert runner.run_all() == {}
    ids = dict(Article.objects.values_list("url", "id"))
    return Demo(
        start,
        {ids[piece.url]: piece for piece in pieces},
        {storyline.name: storyline for storyline in script.read().storylines},
    )
