"""Trains the classifier on publishers' sections and editors' corrections, never on guesses."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from django.db import transaction
from django.db.models import Count, F
from django.utils.translation import gettext_lazy as _

from analytics.findings.categories import labels_stage, stored
from analytics.methods.categories.packing import pack
from analytics.models import Classifier, Correction, DayLabels, StaleDay
from analytics.pipeline import article_counts
from analytics.pipeline.stages import Stage
from common import clock, leases
from crawler.models import Article, Section

SAMPLE = 20_000
FEWEST_ARTICLES = 30  # of a category, so that some are held out
REBUILD_GROWTH = 2
HISTORY = 30
AT_ONCE = 500
CATCH_UP = 50_000  # articles a night that are guessed again after the categories changed


class Sample(NamedTuple):
    ids: np.ndarray
    categories: np.ndarray
    held_out: np.ndarray


def backlog() -> int:
    return _has_news() + StaleDay.objects.due(STAGE.name).count()


def _has_news() -> bool:
    sizes, digest = _teaching()
    latest = Classifier.objects.order_by("id").values_list("taught", flat=True).last()
    return len(sizes) >= 2 and digest != latest


def run() -> Iterator[int]:
    if not backlog():
        return
    if _has_news():
        _train()
        yield 1
    yield _catch_up()
    # The stages after this one, and whoever ran `analyze`, should see the new labels.
    with leases.hold("stage labels", wait=True):
        yield from (0 for _batch in labels_stage.run())


@transaction.atomic
def _catch_up() -> int:
    """Hands the latest of the days that an older model guessed to the labels stage."""
    waiting = StaleDay.objects.filter(stage=STAGE.name)
    sizes = article_counts.by_day(waiting.values("day"))
    days = sorted(waiting.values_list("day", flat=True), reverse=True)
    days = days[: np.cumsum([sizes.get(day, 0) for day in days]).searchsorted(CATCH_UP) + 1]
    labels_stage.STAGE.outdate(days)
    return waiting.filter(day__in=days).delete()[0]


def _teaching() -> tuple[dict[int, int], str]:
    """The articles of each category that has enough, and a digest that changes with any label."""
    mapping = dict(Section.objects.exclude(category=None).values_list("id", "category"))
    by_section = Article.objects.filter(section__isnull=False).values_list("section")
    counted: list[Any] = list(by_section.annotate(Count("id")))
    mapped = sorted((id, size, mapping[id]) for id, size in counted if id in mapping)
    corrections = list(Correction.objects.order_by("article").values_list("article", "category"))
    sizes = Counter(category for _article, category in corrections)
    for _section, size, category in mapped:
        sizes[category] += size
    enough = {c: size for c, size in sizes.items() if c and size >= FEWEST_ARTICLES}
    return enough, hashlib.sha256(repr((mapped, corrections)).encode()).hexdigest()


def _sample(sizes: dict[int, int]) -> Sample:
    """The corrections, and each category's newest articles. Small categories keep all of theirs."""
    found: dict[int, int] = {}
    for place, category in enumerate(sorted(sizes, key=sizes.__getitem__)):
        share = (SAMPLE - len(found)) // (len(sizes) - place)
        found |= dict.fromkeys(islice(_newest(category), share), category)
    corrections = Correction.objects.filter(category__in=sizes, article__words__isnull=False)
    corrected = dict(corrections.order_by("-made").values_list("article", "category")[:SAMPLE])
    ids, categories = np.array(sorted((found | corrected).items()), int).reshape(-1, 2).T
    # By id alone, so that no earlier model has seen a held-out article either.
    held_out = (ids * 2_654_435_761 % 2**32 < 2**32 // 10) & ~np.isin(ids, list(corrected))
    return Sample(ids, categories, held_out)


def _newest(category: int) -> Iterator[int]:
    """Yields a category's usable articles, newest first, looking only at those that are taken."""
    sections = list(Section.objects.filter(category=category).values_list("id", flat=True))
    published = Article.objects.filter(section__in=sections)
    order = F("day").desc(nulls_last=True), "-id"
    ids = list(published.order_by(*order).values_list("id", flat=True))
    usable = Article.objects.filter(words__isnull=False, expired=False, correction=None)
    for start in range(0, len(ids), AT_ONCE):
        some = ids[start : start + AT_ONCE]
        yield from sorted(usable.filter(id__in=some).values_list("id", flat=True), key=some.index)


def _train() -> None:
    from analytics.methods.categories import classifier
    from analytics.methods.categories.features import count

    sizes, digest = _teaching()
    sample = _sample(sizes)
    categories, classes = np.unique(sample.categories, return_inverse=True)
    if len(categories) < 2 or sample.held_out.all() or not sample.held_out.any():
        return
    texts = stored.article_texts(sample.ids.tolist())
    model, guesses = classifier.train(texts, classes, sample.held_out)
    truth = classes[sample.held_out]
    new = Classifier(
        trained=clock.now(),
        live=True,
        taught=digest,
        examples=int((~sample.held_out).sum()),
        labelled_at_rebuild=sum(sizes.values()),
        categories=categories,
        confusion=classifier.confusion(truth, guesses.best, len(categories)).ravel(),
        sure=np.bincount(truth[guesses.sure], minlength=len(categories)),
    )
    if rival := stored.live():
        best = rival.model.guess(count(texts.take(np.flatnonzero(sample.held_out)))).best
        new.rival_accuracy = float((rival.categories[best] == categories[truth]).mean())
        new.live = new.accuracy >= new.rival_accuracy
    new.arrays = pack(vars(model)) if new.live else b""
    _save(new)


@transaction.atomic
def _save(new: Classifier) -> None:
    if new.live:
        old = Classifier.objects.filter(live=True).defer("arrays").first()
        # Past days keep their guesses unless the new model knows much more than theirs did.
        if not old or new.labelled_at_rebuild >= REBUILD_GROWTH * old.labelled_at_rebuild:
            labels_stage.STAGE.outdate_all()
            StaleDay.objects.filter(stage=STAGE.name).delete()
        else:
            new.labelled_at_rebuild = old.labelled_at_rebuild
            if set(old.categories) != set(new.categories):
                STAGE.outdate(DayLabels.objects.values_list("day", flat=True))
        Classifier.objects.filter(live=True).update(live=False, arrays=b"")
    new.save()
    Classifier.objects.filter(live=False, id__lte=new.pk - HISTORY).delete()


STAGE = Stage(
    "classifier",
    _("Learning categories"),
    run,
    waiting=backlog,
    needs=("labels",),
    nightly=True,
    aside=True,
    learns_from_text=True,
)
