"""A nightly stage: fits CTMP to everyone's saves, and keeps the articles' adjusted mixtures."""

from collections.abc import Iterator
from datetime import timedelta

import numpy as np
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from analytics.methods import rows
from analytics.methods.rows import Rows
from analytics.models import DayKeywords, DayThemes, ThemeModel
from analytics.models.themes import WHOLE
from analytics.pipeline.stages import Stage
from common import clock
from crawler.models import Article
from trendsite.models import AdjustedMixture, Save

REMEMBERED = timedelta(days=365)
DAYS_ON_OFFER = 7


def backlog() -> int:
    """Counts the saves of articles that the last fit did not know."""
    waiting = Save.objects.filter(created__gt=clock.now() - REMEMBERED, article__day__isnull=False)
    waiting = waiting.exclude(article__in=AdjustedMixture.objects.values("article"))
    return waiting.count() if ThemeModel.objects.exists() else 0


def run() -> Iterator[int]:
    done, mixtures = backlog(), _fit()
    with transaction.atomic():
        AdjustedMixture.objects.all().delete()
        # An article may have been deleted during the fit.
        remaining = Article.objects.only("id").in_bulk(mixtures)
        AdjustedMixture.objects.bulk_create(
            AdjustedMixture(article_id=id, weights=mixtures[id]) for id in remaining
        )
    yield done


def _fit() -> dict[int, np.ndarray]:
    from scipy.sparse import csr_array

    from analytics.methods import ctmp

    recent = Save.objects.filter(created__gt=clock.now() - REMEMBERED)
    pairs = np.array(recent.order_by("id").values_list("owner", "article"))
    stored = ThemeModel.current() if len(pairs) else None
    if not stored:
        return {}
    days = DayKeywords.objects.filter(day__in=recent.values("article__day")).order_by("day")
    ids, texts = [np.zeros(0, int)], list[Rows]()
    for columns, sequence in days.values_list("articles", "sequence").iterator(chunk_size=20):
        places = np.flatnonzero(np.isin(columns["id"], pairs[:, 1]))
        ids.append(columns["id"][places])
        texts.append(sequence.take(places))
    articles = np.concatenate(ids)
    if not len(articles):
        return {}

    readers = np.unique(pairs[:, 0], return_inverse=True)[1]
    saves = csr_array((np.ones(len(pairs), np.float32), (readers, pairs[:, 1])))[:, articles]
    model = stored.unpacked()
    documents = model.documents(rows.concatenate(texts))
    size = stored.themes.max() + 1
    weights = np.zeros((len(articles), size), np.float32)
    supply = _on_offer(articles, size)[stored.themes]
    weights[:, stored.themes] = ctmp.fit(saves, documents, model.beta, supply)
    return dict(zip(articles.tolist(), weights, strict=True))


def _on_offer(saved: np.ndarray, size: int) -> np.ndarray:
    """By theme id, how much of it there is in the latest articles that nobody saved."""
    supply = np.zeros(size)
    days = DayThemes.objects.filter(day__lte=clock.today()).order_by("-day")[:DAYS_ON_OFFER]
    for entries in days.values_list("entries", flat=True):
        unsaved = entries[~np.isin(entries["id"], saved)]
        supply += np.bincount(unsaved["themes"].ravel(), unsaved["parts"].ravel(), size)[:size]
    return supply / WHOLE


STAGE = Stage(
    "tastes",
    _("Learning readers' tastes"),
    run,
    waiting=backlog,
    needs=("themes",),
    nightly=True,
)
