from datetime import timedelta

import pytest

from analytics.findings.keywords import phrases_stage
from analytics.findings.keywords import stage as keywords
from analytics.findings.names import mentions_stage
from analytics.findings.names import stage as names
from analytics.findings.words import stage as words
from analytics.models import Alias, DayKeywords, Keyword, LearnedLexicon, Phrase, StaleDay, StopWord
from analytics.models.rules import seed
from common import clock
from crawler.models import Article
from tests.analytics.findings.newsroom import DAY, analyse, held, publish

pytestmark = pytest.mark.django_db

DAYS = [DAY + timedelta(days=n) for n in range(6)]


def stale_days(stage="keywords"):
    return sorted(StaleDay.objects.filter(stage=stage).values_list("day", flat=True))


def test_a_day_gets_its_columns_and_keywords():
    timed, dated = publish("Cà phê ở Gia Lai"), publish("Hồ tiêu", time_known=False)
    publish("Điện ảnh", day=None)
    analyse()
    assert held() == [["cà phê", "Gia Lai"], ["hồ tiêu"]]
    assert DayKeywords.objects.get(day=DAY).articles.tolist() == [
        (timed.id, 9 * 3600, timed.source_id, 0),
        (dated.id, -1, dated.source_id, 0),
    ]
    assert list(Keyword.objects.filter(is_name=True).values_list("text", flat=True)) == ["Gia Lai"]
    assert (phrases_stage.backlog(), keywords.STAGE.backlog(), len(stale_days("postings"))) == (
        0,
        0,
        2,
    )


def test_a_day_that_loses_its_last_article_has_no_row():
    article = publish("Cà phê")
    analyse()
    Article.objects.filter(id=article.id).update(day=DAYS[1], changed=True)
    analyse()
    assert [row.day for row in DayKeywords.objects.all()] == [DAYS[1]]


def test_articles_without_text_are_analysed():
    publish("")
    analyse()
    assert held() == [[]]


def test_a_better_attested_spelling_replaces_the_first_and_keeps_the_id():
    publish("Nói về ZENTRA")
    analyse()
    first = Keyword.objects.get()
    for _ in range(3):
        publish("Nói về Zentra", day=DAYS[1])
    analyse()
    assert (first.text, Keyword.objects.get(id=first.id).text) == ("ZENTRA", "Zentra")


def test_a_stop_word_reaches_the_days_it_touches_and_can_be_undone(monkeypatch):
    monkeypatch.setattr(phrases_stage, "DAYS_A_SEARCH", 2)
    for day in DAYS:
        publish("Về ôtô và hồ tiêu" if day in (DAYS[0], DAYS[5]) else "Hồ tiêu", day=day)
    analyse()
    StopWord.objects.create(text="ô tô")
    next(phrases_stage.run())  # stopped after one batch
    assert (stale_days(), phrases_stage.backlog()) == ([DAYS[0]], 1)
    sum(phrases_stage.run())
    assert stale_days() == [DAYS[0], DAYS[5]]
    analyse()
    assert held() == [["hồ tiêu"]]
    StopWord.objects.filter(text="ô tô").delete()
    analyse()
    assert held() == [["ôtô", "hồ tiêu"]]


def test_moving_an_aliass_dates_reaches_the_old_days_and_the_new():
    for day in DAYS[:3]:
        publish("Về bão số 10", day=day)
    analyse()
    alias = Alias.objects.create(text="bão số 10", keyword="Bualoi", first=DAY, last=DAY)
    analyse()
    assert [held(day)[0][0] for day in DAYS[:3]] == ["Bualoi", "bão số 10", "bão số 10"]
    alias.first = alias.last = DAYS[1]
    alias.save()
    sum(phrases_stage.run())
    assert stale_days() == DAYS[:2]
    analyse()
    assert [held(day)[0][0] for day in DAYS[:3]] == ["bão số 10", "Bualoi", "bão số 10"]


def test_an_edit_during_a_run_is_seen_by_the_days_after_it():
    for day in DAYS[:2]:
        publish("Cà phê và hồ tiêu", day=day)
    for stage in (words, mentions_stage, names):
        sum(stage.run())
    run = keywords.run()
    next(run)
    Phrase.objects.create(text="cà phê và hồ tiêu")
    sum(run)
    assert "cà phê và hồ tiêu" in held(DAYS[1])[0]


def test_learning_waits_for_growth_or_the_next_day_and_its_cost_is_bounded(monkeypatch):
    monkeypatch.setattr(keywords, "RECENT_DAYS", 2)
    monkeypatch.setattr(phrases_stage, "OLDER_DAYS", 2)
    for day in DAYS * 2:
        publish("Cà phê", day=day)
    analyse()
    for older in (DAYS[2:4], DAYS[:2]):
        publish("Hồ tiêu", day=DAYS[-1])
        sum(words.run())
        assert phrases_stage.backlog() == 0
        LearnedLexicon.objects.update(learned=clock.now() - timedelta(days=1))
        assert sum(phrases_stage.run()) == 1
        assert stale_days() == older + DAYS[-2:]
        analyse()
    for _ in range(6):
        publish("Điện ảnh", day=DAYS[-1])
    sum(words.run())
    sum(phrases_stage.run())
    assert (stale_days(), LearnedLexicon.objects.count()) == (DAYS, 1)


def test_deleted_defaults_stay_deleted():
    assert Alias.objects.filter(text="Sài Gòn").delete()[0] == 1
    seed()
    assert not Alias.objects.filter(text="Sài Gòn").exists()


def test_a_deleted_alias_takes_its_spelling_with_it():
    publish("Tỷ phú Elon Musk đến Hà Nội", "Ông Musk và tỷ phú Elon Musk là một.")
    alias = Alias.objects.create(text="Musk", keyword="elon musk")
    analyse()
    assert "elon musk" in held()[0]
    alias.delete()
    analyse()
    assert "Elon Musk" in held()[0]
