"""Teaches the themes the articles that they have not read."""

from collections.abc import Iterator
from datetime import date
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from django.db import transaction
from django.db.models.functions import Length
from django.utils.translation import gettext_lazy as _

from analytics.findings.keywords import postings_stage
from analytics.findings.keywords import stage as keywords_stage
from analytics.findings.themes import mixtures_stage
from analytics.methods import rows
from analytics.methods.rows import Rows
from analytics.models import DayKeywords, Keyword, Theme, ThemeModel
from analytics.pipeline import article_counts
from analytics.pipeline.stages import Stage
from analytics.store import table
from common import clock, leases

if TYPE_CHECKING:
    from analytics.methods.themes.growth import Model

LEAST_ARTICLES = 200
MOST_READ = 130_000  # articles in memory at once
MATURE = 50_000  # articles; a smaller archive is gone through again whenever it has doubled
RECENT_DAYS = 14
MOST_RECENT = 10_000
KEYWORDS_KEPT = 16
KEYWORDS_IN_LABEL = 5
ID_BYTES = 4


class Reading(NamedTuple):
    """Every analysed article, and whether the model has read it."""

    ids: np.ndarray
    days: np.ndarray  # ordinals
    unread: np.ndarray  # a mask


def backlog() -> int:
    articles = article_counts.with_keywords()
    size = ThemeModel.objects.values_list(Length("articles"), flat=True).last() or 0
    return max(articles - size // ID_BYTES, 0) if articles >= LEAST_ARTICLES else 0


def run() -> Iterator[int]:
    while units := _pending(reading := _reading()):
        stored = ThemeModel.current()
        size = len(reading.ids)
        founded_on = stored.founded_on if stored else 0
        is_outgrown = founded_on < MATURE and size >= 2 * founded_on
        if stored and not is_outgrown and reading.unread.mean() < 0.5:
            units = _update(stored, reading) or units
        elif not _learn_from_all(stored, reading):
            return
        # The fresh queue would get to this, but the stages that follow tonight need it now.
        with leases.hold("stage mixtures", wait=True):
            yield from (0 for _batch in mixtures_stage.run())
        yield units


def _pending(reading: Reading) -> int:
    if len(reading.ids) < LEAST_ARTICLES:
        return 0
    return int(reading.unread.sum()) or int(_has_retired_keywords())


def _learn_from_all(stored: ThemeModel | None, reading: Reading) -> bool:
    """Learns themes from the whole archive, or an even sample. False if it yields no theme."""
    from analytics.methods.themes import growth

    seed = stored.version if stored else 0
    sample = _texts(reading, _some(np.ones(len(reading.ids), bool), MOST_READ))
    before = stored.unpacked() if stored else growth.empty()
    model = growth.learn(before, sample, postings_stage.in_use(), seed)
    if model.size:
        _save(stored, model, reading.ids, len(reading.ids), reading.days)
    return model.size > 0


def _update(stored: ThemeModel, reading: Reading) -> int:
    from analytics.methods.themes import growth

    new = _some(reading.unread, MOST_READ)
    latest = reading.days[reading.days <= clock.today().toordinal()].max(initial=0)
    recent = new | (reading.days > latest - RECENT_DAYS)
    texts = _texts(reading, new), _texts(reading, _some(recent, MOST_RECENT))
    model = growth.update(stored.unpacked(), *texts, postings_stage.in_use(), stored.version)
    # A new theme takes the articles that it was found in.
    changed = recent if model.size > len(stored.themes) else new
    read = reading.ids[new | ~reading.unread]
    _save(stored, model, read, stored.founded_on, reading.days[changed])
    return int(new.sum())


def _reading() -> Reading:
    articles = table.unmasked()
    ids, days = articles.id, articles.day + articles.first_day.toordinal()
    read = ThemeModel.objects.values_list("articles", flat=True).last()
    return Reading(ids, days, ~np.isin(ids, [] if read is None else read))


def _some(mask: np.ndarray, most: int) -> np.ndarray:
    """At most so many of a mask's articles, evenly spread over time."""
    places = np.flatnonzero(mask)
    some = np.zeros(len(mask), bool)
    some[places[np.linspace(0, len(places) - 1, min(most, len(places)), dtype=int)]] = True
    return some


def _texts(reading: Reading, mask: np.ndarray) -> Rows:
    parts = []
    for day in np.unique(reading.days[mask]).tolist():
        of_day = slice(*reading.days.searchsorted(np.array([day, day + 1], np.int32)))
        wanted = reading.ids[of_day][mask[of_day]]
        stored = DayKeywords.objects.filter(day=date.fromordinal(day))
        for articles, texts in stored.values_list("articles", "sequence"):
            parts.append(texts.take(np.flatnonzero(np.isin(articles["id"], wanted))))
    return rows.concatenate(parts)


def _has_retired_keywords() -> bool:
    """Whether a theme still shows a keyword that has become a stop word or an alias."""
    shown = list(Theme.objects.values_list("keywords", flat=True))
    if not shown or keywords_stage.STAGE.backlog():
        return False
    return not np.isin(np.concatenate(shown), postings_stage.in_use()).all()


def _save(
    stored: ThemeModel | None, model: "Model", read: np.ndarray, founded_on: int, days: np.ndarray
) -> None:
    leading = model.leading_keywords(KEYWORDS_KEPT)
    keywords = Keyword.objects.only("text").in_bulk(
        np.unique(leading[:, :KEYWORDS_IN_LABEL]).tolist()
    )
    ids = stored.themes.tolist() if stored else []
    themes = [
        Theme(keywords=row, label=", ".join(keywords[id].text for id in row[:KEYWORDS_IN_LABEL]))
        for row in leading
    ]
    with transaction.atomic():
        for id, theme in zip(ids, themes, strict=False):
            Theme.objects.filter(id=id).update(keywords=theme.keywords, label=theme.label)
        ids += [theme.pk for theme in Theme.objects.bulk_create(themes[len(ids) :])]
        ThemeModel.objects.all().delete()
        ThemeModel.objects.create(
            version=stored.version + 1 if stored else 1,
            counted=model.articles,
            founded_on=founded_on,
            themes=ids,
            articles=read,
            keywords=model.keywords,
            tally=model.tally,
            weights=model.weights.ravel(),
        )
        mixtures_stage.STAGE.outdate(map(date.fromordinal, np.unique(days).tolist()))


STAGE = Stage(
    "themes",
    _("Learning themes"),
    run,
    waiting=backlog,
    needs=("blocks", "postings"),
    nightly=True,
    learns_from_text=True,
)
