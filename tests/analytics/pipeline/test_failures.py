"""One bad article or day in each stage that has them. tests/faults has these with real workers."""

from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command

from analytics.findings.blocks import matches
from analytics.findings.categories import labels_stage
from analytics.findings.keywords import postings_stage
from analytics.findings.themes import mixtures_stage
from analytics.findings.topics import fitting
from analytics.models import ArticleWords, DayKeywords, StaleDay
from analytics.pipeline import runner, stale
from analytics.store.vocabulary import Vocabulary
from common.models import Incident
from crawler.models import Article
from tests.analytics.findings.newsroom import DAY, publish

pytestmark = pytest.mark.django_db

DAYS = [DAY + timedelta(days=35 * n) for n in range(-3, 3)]
BAD = DAYS[1]


def refuse(monkeypatch, owner, name, when):
    real = getattr(owner, name)

    def fragile(*arguments, **options):
        result = real(*arguments, **options)
        if when(result, *arguments):
            raise ValueError("broken")
        return result

    monkeypatch.setattr(owner, name, fragile)


@pytest.fixture
def articles():
    return [publish("Mưa lớn ở Huế", day=day) for day in DAYS]


@pytest.mark.parametrize(
    ("stage", "owner", "name", "when"),
    [
        ("labels", labels_stage, "labels_of_day", lambda _, day, vocabulary: day == BAD),
        ("mixtures", StaleDay, "finish", lambda _, m: (m.stage, m.day) == ("mixtures", BAD)),
        ("postings", postings_stage, "_invert", lambda _, month, days: month == BAD.replace(day=1)),
        ("blocks", matches, "on_days", lambda _, rules, days: BAD in days),
        ("topics", fitting, "fit", lambda _, week: 0 <= (BAD - week).days < 7),
    ],
)
def test_only_the_bad_day_is_left(articles, monkeypatch, stage, owner, name, when):
    refuse(monkeypatch, owner, name, when)
    runner.run_all()
    assert runner.run_all() == {stage: "days that failed: 1"}
    assert list(StaleDay.objects.filter(stage=stage).values_list("day", flat=True)) == [BAD]
    assert runner.fresh_work() == []

    monkeypatch.undo()
    assert runner.run_all() == {}
    assert not StaleDay.objects.exists()


def test_a_failed_day_that_gets_an_article_is_tried_at_once():
    StaleDay.add(["mixtures"], [BAD])
    stale.rest(list(StaleDay.objects.all()))
    assert mixtures_stage.STAGE.backlog() == 0
    StaleDay.add(["mixtures"], [BAD])
    assert mixtures_stage.STAGE.backlog() == 1


def test_analyze_gets_past_a_bad_article_and_tries_it_again_next_time(articles, monkeypatch):
    bad = publish("Mưa xyzzy", day=BAD)
    refuse(monkeypatch, Vocabulary, "texts", lambda texts, *_: "xyzzy" in texts)
    call_command("analyze", verbosity=0)
    assert DayKeywords.objects.get(day=BAD).articles["id"].tolist() == [articles[1].id]
    assert Article.objects.filter(id=bad.id, words=None).exists()

    monkeypatch.undo()
    call_command("analyze", verbosity=0)
    assert DayKeywords.objects.get(day=BAD).articles["id"].tolist() == [articles[1].id, bad.id]
    assert not Incident.objects.filter(kind="article_left_out").exists()


def test_a_stage_that_fails_on_everything_blames_no_article(articles, monkeypatch):
    refuse(monkeypatch, Vocabulary, "texts", lambda *_: True)
    with pytest.raises(CommandError, match="stories: ValueError: broken"):
        call_command("analyze", verbosity=0)
    assert ArticleWords.objects.count() == len(articles)
    assert stale.failing()["stories"] < len(DAYS)
