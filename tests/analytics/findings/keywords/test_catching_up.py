"""A relearning reaches every article that it touches, and no others."""

from datetime import timedelta

import pytest

from analytics.findings.keywords import inputs, phrases_stage
from analytics.findings.keywords import stage as keywords
from analytics.findings.names.models import LearnedVariants, Name
from analytics.models import DayKeywords, LearnedLexicon, StaleDay
from common import clock
from tests.analytics.findings.newsroom import DAY, analyse, held, publish

pytestmark = pytest.mark.django_db

DAYS = [DAY + timedelta(days=n) for n in range(4)]
PHRASE = "lúa xanh biếc"


@pytest.fixture(autouse=True)
def archive(monkeypatch):
    monkeypatch.setattr(phrases_stage, "REBUILD_GROWTH", 100)
    for day in DAYS[:3]:
        publish(f"Về {PHRASE}", day=day)
        publish("Về cà phê", day=day)


@pytest.fixture
def derived(monkeypatch):
    """The ids of the articles whose keywords are chosen."""
    ids, extract = [], keywords._extract

    def noting(found, *others):
        ids.extend(row[5] for row in found)
        return extract(found, *others)

    monkeypatch.setattr(keywords, "_extract", noting)
    return ids


def relearn():
    for model in (LearnedLexicon, LearnedVariants):
        model.objects.update(learned=clock.now() - timedelta(days=1))
    analyse()


def tag_the_phrase():
    for _ in range(2):
        publish(f"Về {PHRASE}", day=DAYS[3], tags=[PHRASE])


def days_with(keyword):
    days = DayKeywords.objects.order_by("day").values_list("day", flat=True)
    return [day for day in days if any(keyword in row for row in held(day))]


def test_a_new_phrase_reaches_only_the_articles_that_hold_it(derived):
    analyse()
    assert days_with(PHRASE) == []
    with_phrase = derived[::2]
    derived.clear()
    StaleDay.objects.all().delete()
    tag_the_phrase()
    relearn()
    assert days_with(PHRASE) == DAYS
    assert derived[:-2] == with_phrase
    stages = StaleDay.objects.filter(day=DAY).values_list("stage", flat=True)
    assert sorted(stages) == ["blocks", "postings"]


def test_a_day_that_waited_follows_all_the_changes_that_it_missed(monkeypatch):
    monkeypatch.setattr(keywords, "RECENT_DAYS", 1)
    monkeypatch.setattr(phrases_stage, "OLDER_DAYS", 1)
    analyse()
    tag_the_phrase()
    relearn()
    assert days_with(PHRASE) == DAYS[1:]
    publish("Hồ tiêu", day=DAYS[3])
    relearn()
    assert days_with(PHRASE) == DAYS


def test_a_phrase_that_older_days_cannot_afford_waits_on_new_days_too(monkeypatch):
    analyse()
    tag_the_phrase()
    with monkeypatch.context() as patch:
        patch.setattr(phrases_stage, "CATCH_UP_WORDS", 100)
        relearn()
    assert days_with(PHRASE) == []
    publish("Hồ tiêu", day=DAYS[3])
    relearn()
    assert days_with(PHRASE) == DAYS


@pytest.mark.parametrize(("budget", "days"), [(100, DAYS), (100_000, [])])
def test_new_boilerplate_leaves_every_day_or_none(monkeypatch, budget, days):
    monkeypatch.setattr(phrases_stage, "CATCH_UP_WORDS", budget)
    for day in DAYS * 2:
        if day == DAYS[3]:
            analyse()
        publish("Hồ tiêu", "Mời quý vị theo dõi fanpage để nhận thêm nhiều tin tức nóng.", day=day)
    assert days_with("fanpage")
    relearn()
    assert days_with("fanpage") == days


def test_a_joined_name_reaches_older_articles_without_a_new_lexicon():
    publish("Gặp ông Zorvath", "Hôm qua ông Zorvath đến.")
    analyse()
    version = inputs.version()
    for _ in range(2):
        publish("Gặp ông Milan Zorvath", "Hôm qua ông Zorvath đến.", day=DAYS[3])
    LearnedVariants.objects.update(learned=clock.now() - timedelta(days=1))
    LearnedLexicon.objects.update(articles=100)
    analyse()
    assert (days_with("Milan Zorvath"), inputs.version()) == ([DAY, DAYS[3]], version)


def test_a_names_new_standard_form_reaches_older_articles():
    publish("Lãi của Tập đoàn Zentra tăng")
    analyse()
    for _ in range(3):
        publish("Lãi của Zentra tăng", "Cổ phiếu của công ty Zentra tăng.", day=DAYS[3])
    relearn()
    assert Name.objects.filter(text="Zentra").update(text="Zentra Group")
    keywords.STAGE.outdate(DAYS, whole=False)
    analyse()
    assert days_with("Zentra Group") == [DAY, DAYS[3]]


def test_days_stored_without_their_names_are_derived_whole(derived):
    analyse()
    DayKeywords.objects.update(names=[])
    derived.clear()
    publish("Hồ tiêu", day=DAYS[3])
    relearn()
    assert len(derived) == 7


@pytest.mark.parametrize(
    ("at_rebuild", "before", "now", "expected"),
    [
        (4000, 5500, 6000, True),
        (40_000, 55_000, 60_000, False),
        (40_000, 55_000, 90_000, True),
    ],
)
def test_only_a_small_archive_or_a_large_import_starts_afresh(
    monkeypatch, at_rebuild, before, now, expected
):
    monkeypatch.setattr(phrases_stage, "REBUILD_GROWTH", 1.5)
    last = LearnedLexicon(articles=before, articles_at_rebuild=at_rebuild)
    assert phrases_stage._is_outgrown(last, now) == expected
