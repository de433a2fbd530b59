"""The stage and its queries, on keywords written straight into the days."""

from dataclasses import replace
from datetime import date, timedelta

import numpy as np
import pytest

from analytics.findings.keywords import postings_stage
from analytics.findings.related import stage
from analytics.findings.related.models import VectorSettings, WordVectors
from analytics.findings.related.queries import cooccurring, related_words
from analytics.methods import rows
from analytics.methods.word_vectors import skipgram
from analytics.methods.word_vectors.settings import PRESETS
from analytics.models import DayKeywords, Keyword, StaleDay
from analytics.models.keywords import ARTICLE_COLUMNS
from analytics.store.scope import Scope
from crawler.models import Category, Section, Source

pytestmark = pytest.mark.django_db

FIRST = date(2025, 3, 3)
SPORT = ["vàng", "huy chương", "bơi", "kỷ lục", "chung kết"]
MONEY = ["vàng", "lãi suất", "ngân hàng", "tỷ giá", "cổ phiếu"]
STORM = ["bão", "mưa", "gió", "lũ", "sơ tán"]


@pytest.fixture(autouse=True)
def unthinned(monkeypatch):
    """Among a dozen keywords, every one would count as too frequent."""
    for name, settings in PRESETS.items():
        monkeypatch.setitem(PRESETS, name, replace(settings, sample=0))


def keyword(text):
    return Keyword.objects.get_or_create(key=text, text=text)[0].pk


def section(name):
    source, _ = Source.objects.get_or_create(host="tin.example")
    category, _ = Category.objects.get_or_create(name=name)
    return Section.objects.get_or_create(source=source, name=name, category=category)[0]


def write(day, articles):
    """`articles` are pairs of a section's id and keywords."""
    ids = {text: keyword(text) for text in sorted({t for _, texts in articles for t in texts})}
    sequence = [[ids[text] for text in texts] for _, texts in articles]
    held = rows.from_lists([list(dict.fromkeys(row)) for row in sequence])
    columns = [(1000 * day + n, 0, 1, where) for n, (where, _) in enumerate(articles, 1)]
    DayKeywords(
        day=FIRST + timedelta(days=day),
        articles=np.array(columns, ARTICLE_COLUMNS),
        head=held,
        top=held,
        held=held,
        sequence=rows.from_lists(sequence),
    ).save()
    StaleDay.add(["postings"], [FIRST + timedelta(days=day)])
    list(postings_stage.run())


def about(subject, where=0, count=30):
    random = np.random.default_rng(0)
    return [(where, random.choice(subject, 12).tolist()) for _ in range(count)]


def neighbours(text, n=4, **options):
    return {word.text for word in related_words(keyword(text), n, **options)}


def test_a_category_has_its_own_sense_of_a_word():
    sport, money = section("Sân cỏ"), section("Tiền tệ")
    write(0, about(SPORT, sport.pk) + about(MONEY, money.pk) + about(STORM))
    assert (stage.backlog(), neighbours("bão")) == (90, set())

    assert (sum(stage.run()), stage.backlog()) == (90, 0)

    assert neighbours("bão") == set(STORM[1:])
    assert neighbours("vàng", category=sport.category_id) == set(SPORT[1:])
    assert neighbours("vàng", category=money.category_id) == set(MONEY[1:])
    assert neighbours("bão", category=money.category_id) == set()


def test_a_night_reads_only_new_articles_even_those_of_an_earlier_day(monkeypatch, admin_client):
    write(5, about(SPORT) + about(MONEY))
    list(stage.run())
    assert neighbours("bão") == set()
    read, update = [], skipgram.update
    monkeypatch.setattr(skipgram, "update", lambda *a: read.append(a[1].size) or update(*a))
    write(0, about(STORM, count=25))

    list(stage.run())
    list(stage.run())

    assert read == [25]
    assert neighbours("bão") == set(STORM[1:])
    stored = WordVectors.objects.get()
    assert (stored.version, stored.article_count, stored.keyword_count) == (2, 85, 14)
    assert f"{stored.stability:.0%}, " in admin_client.get("/admin/analytics/wordvectors/").text


def test_a_run_that_is_stopped_goes_on_where_it_was(monkeypatch):
    monkeypatch.setattr(stage, "BATCH_WORDS", 1)
    for day in range(3):
        write(day, about(STORM, section("Trời").pk, count=10))
    run = stage.run()
    next(run)
    run.close()

    assert (stage.backlog(), sum(stage.run())) == (20, 20)
    assert list(WordVectors.objects.values_list("article_count", flat=True)) == [30, 30]


def test_choosing_the_published_settings_learns_everything_again(admin_client):
    write(0, about(STORM) + about(SPORT))
    list(stage.run())
    form = admin_client.get("/admin/analytics/vectorsettings/").url
    admin_client.post(form, {"preset": "thesis"})
    assert VectorSettings.load().preset == "thesis"
    assert neighbours("bão") == set(STORM[1:])  # the old vectors serve meanwhile

    assert sum(stage.run()) == 60

    assert WordVectors.objects.get().unpacked().vectors.shape == (10, 300)
    assert neighbours("bão") == set(STORM[1:])


def test_a_word_that_is_no_keyword_any_more_stops_being_a_neighbour():
    weather = section("Trời")
    write(0, about(STORM, weather.pk))
    list(stage.run())
    write(0, about(STORM[:-1], weather.pk))

    assert (sum(stage.run()), sum(stage.run())) == (1, 0)

    assert neighbours("bão") == neighbours("bão", category=weather.category_id) == set(STORM[1:-1])


def test_companions_are_counted_in_the_chosen_dates_without_repeats_or_commonplaces():
    storm = [(0, ["bão lớn", "bão", "sơ tán", "sơ tán dân", "hôm nay"])] * 3
    write(0, [*storm, (0, ["bão lớn", "sơ tán", "mưa", "hôm nay"]), *[(0, ["hôm nay"])] * 20])
    write(1, [(0, ["bão lớn", "lũ"])] * 5)

    def companions(day):
        scope = Scope.of_days(FIRST + timedelta(days=day), FIRST + timedelta(days=day))
        return [(c.text, c.articles, c.out_of) for c in cooccurring(scope, keyword("bão lớn"))]

    assert [companions(day) for day in range(3)] == [[("sơ tán", 4, 4)], [("lũ", 5, 5)], []]
