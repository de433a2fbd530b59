"""A day is named again only as far as it has changed, and comes out as if it were done whole."""

import numpy as np
import pytest

from analytics.findings.names import mentions_stage, stage, variants_stage
from analytics.findings.words import stage as words_stage
from analytics.models import Alias, DayNames
from analytics.models.rules import seed
from tests.analytics.findings.newsroom import publish

pytestmark = pytest.mark.django_db


def run(*stages):
    for each in stages:
        list(each.run())


def stored():
    day = DayNames.objects.get()
    arrays = day.entries, day.mentions, *day.people, *day.organisations, *day.places
    return [np.asarray(array).tolist() for array in arrays]


def done_whole():
    stage.STAGE.outdate_all()
    run(stage)
    return stored()


@pytest.fixture
def named(monkeypatch):
    """After three articles have their names, it lists how many each later turn names."""
    seed()
    publish("Ông Zelic thăm Hồng Kông", "Thủ tướng Marko Zelic đến Hong Kong.")
    publish("Bà Lê Thị Cam đến Nha Trang", "Tin của Báo Ban Mai.")
    publish("Ông Anton Varga trồng cam ở Hà Giang", "Theo Bộ Y tế, quả cam rất tốt.")
    run(words_stage, mentions_stage, variants_stage, stage)
    sizes, name = [], stage._named
    monkeypatch.setattr(
        stage, "_named", lambda day, namer: sizes.append(len(day.articles)) or name(day, namer)
    )
    return sizes


@pytest.mark.parametrize("title", ["Bà Lê Thị Cam thăm Cần Thơ", "trời mưa"])
def test_a_day_that_gained_an_article_names_only_that(named, title):
    publish(title, "")
    run(words_stage, mentions_stage, stage)
    assert stored() == done_whole()
    assert named == [1, 4]


def test_names_that_moved_in_two_relearnings_all_follow(named):
    before = stored()
    Alias.objects.create(text="Marko Zelic", keyword="Marco Zelich")
    run(variants_stage)
    Alias.objects.create(text="Anton Varga", keyword="Antal Varga")
    run(variants_stage, stage)
    assert before != stored() == done_whole()
    assert named == [2, 3]
