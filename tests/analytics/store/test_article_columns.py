"""What a process keeps in memory must be what a fresh reading gives, whatever was written."""

from datetime import date, timedelta

import numpy as np
import pytest
from django.db import transaction

from analytics.findings.articles.listing import NewestFirst
from analytics.methods import rows
from analytics.models import DayKeywords, DayLabels, DayThemes
from analytics.models.categories import LABEL_COLUMNS, LabelKind
from analytics.models.keywords import ARTICLE_COLUMNS
from analytics.models.themes import MIXTURE_COLUMNS
from analytics.store import article_columns, table
from analytics.store.theme_columns import theme_columns
from crawler.models import Category, Section, Source

DAYS = [date(2025, 1, 1) + timedelta(30 * n) for n in range(4)]


def seen(articles):
    tops = [articles.top.row(n).tolist() for n in range(len(articles))]
    columns = articles.id, articles.day, articles.category, theme_columns(articles).main
    return tops, *(column.tolist() for column in columns)


def kept():
    return table.unmasked_days(DAYS[0], DAYS[-1])


def fresh():
    found = article_columns.of_days(DAYS)
    return table.ArticleTable(DAYS[0], found, found.labels(), slice(0, len(found.id)))


def write(random, section, categories):
    """Changes one day of one model, in one of the ways that Django has."""
    day = DAYS[random.integers(len(DAYS))]
    ids = (np.flatnonzero(random.integers(2, size=5)) + day.month * 10).tolist()
    top = rows.from_lists([random.permutation(9)[: random.integers(4)] for _ in ids])
    articles = np.array([(id, 0, 1, section.id * (id % 2)) for id in ids], ARTICLE_COLUMNS)
    labels = [(id, random.choice(categories), LabelKind.GUESS) for id in ids]
    entries = [(id, [random.integers(9), 0, 0], [1, 0, 0]) for id in ids]
    model, values = [
        (DayKeywords, {"articles": articles, "top": top, "head": top, "held": top}),
        (DayLabels, {"labels": np.array(labels, LABEL_COLUMNS)}),
        (DayThemes, {"entries": np.array(entries, MIXTURE_COLUMNS)}),
    ][random.integers(3)]
    upsert = {"update_conflicts": True, "unique_fields": ["day"], "update_fields": list(values)}
    [
        lambda: model(day=day, **values).save(),
        lambda: model.objects.filter(day=day).update(**values),
        lambda: model.objects.update_or_create(day=day, defaults=values),
        lambda: model.objects.bulk_create([model(day=day, **values)], **upsert),
        lambda: model.objects.filter(day=day).delete(),
        lambda: Section.objects.update(category=random.choice(categories)),
    ][random.integers(6)]()


def test_it_follows_every_kind_of_write_and_rollback(db):
    section = Section.objects.create(source=Source.objects.create(host="tin.example"), name="Xe")
    categories = list(Category.objects.values_list("id", flat=True))
    random, states = np.random.default_rng(0), set()
    for step in range(150):
        with transaction.atomic():
            write(random, section, categories)
            assert seen(kept()) == seen(fresh())
            transaction.set_rollback(step % 5 == 0)
        states.add(repr(seen(fresh())))
    assert len(states) > 30


def test_it_is_shared_while_nothing_changes_and_cannot_be_written_to(demo):
    first, second = table.unmasked(), table.unmasked()
    assert first.columns is second.columns
    with pytest.raises(ValueError, match="read-only"):
        first.id[0] = 0


@pytest.mark.parametrize("share", [0.1, 0.9, 1])
def test_a_tally_of_few_or_of_most_equals_a_count_of_their_rows(demo, share):
    everything = table.unmasked()
    some = everything.where(np.random.default_rng(0).random(len(everything)) < share)
    tally, top = some.tally("top", 3), some.top
    first = top.places() < 3
    points = np.bincount(top.values[first], 3 - top.places()[first], len(tally.points))
    assert tally.points.tolist() == points.tolist()
    assert sorted(tally.keywords) == np.flatnonzero(points).tolist()


def test_any_page_of_the_newest_is_that_of_a_full_sort(demo):
    articles = table.unmasked()
    every = articles.id[np.lexsort((articles.id, articles.second, articles.day))[::-1]].tolist()
    for start, stop in np.random.default_rng(0).integers(0, len(every) + 50, (50, 2)).tolist():
        assert NewestFirst(articles)[start:stop] == every[start:stop]


def test_rows_read_after_a_day_was_saved_again_still_belong_to_their_articles(db):
    def save(ids):
        own = rows.from_lists([[id] for id in ids])
        articles = np.array([(id, 0, 1, 0) for id in ids], ARTICLE_COLUMNS)
        DayKeywords(day=DAYS[0], articles=articles, top=own, head=own, held=own).save()

    save([2, 4, 6])
    tables = [kept(), fresh()]
    save([1, 2, 6])
    for found in (getattr(each, kind) for each in tables for kind in ("top", "head", "held")):
        assert [found.row(n).tolist() for n in range(3)] == [[2], [], [6]]
