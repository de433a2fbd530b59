"""The fitted models, and articles' words in the form that they read."""

from collections.abc import Iterable
from datetime import datetime
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from analytics.methods import rows
from analytics.methods.categories.packing import unpack
from analytics.models import ArticleWords, Classifier, Definition
from analytics.store.cache import Cache
from analytics.store.vocabulary import Vocabulary

if TYPE_CHECKING:
    from analytics.methods.categories.classifier import Model
    from analytics.methods.categories.defining import Detector
    from analytics.methods.categories.features import Texts

_fitted = Cache[Any](most=64)


class Live(NamedTuple):
    model: "Model"
    categories: np.ndarray  # each class's category; two have the same after a merge
    learnt: np.ndarray  # the categories that it finds most of the time


def live() -> Live | None:
    found = Classifier.objects.filter(live=True).defer("arrays").first()
    if not found:
        return None
    learnt = found.categories[2 * found.matrix.diagonal() > found.matrix.sum(axis=1)]
    try:
        return Live(_model(found.pk, found.trained), found.categories, learnt)
    except Classifier.DoesNotExist:  # replaced between the two queries
        return live()


def detectors() -> dict[int, "Detector"]:
    """The defined categories' detectors, by category id."""
    learnt = Definition.objects.exclude(learnt=None).values_list("category", "id", "learnt")
    return {category: _detector(id, when) for category, id, when in learnt if when}


def texts_of(word_ids: Iterable[np.ndarray], vocabulary: Vocabulary) -> "Texts":
    from analytics.methods.categories.features import MOST_WORDS, Texts

    read = [ids[:MOST_WORDS] for ids in word_ids]
    running = np.concatenate([np.zeros(0, np.int32), *read])
    distinct = np.flatnonzero(np.bincount(running, minlength=1)[1:]) + 1
    number_of = np.zeros(running.max(initial=0) + 1, np.int32)
    number_of[distinct] = np.arange(1, len(distinct) + 1)
    numbers = rows.from_lengths([len(ids) for ids in read], number_of[running])
    return Texts(vocabulary.texts(distinct), numbers)


def article_texts(ids: list[int]) -> "Texts":
    """These articles' texts, in the order given. One that is not segmented yet is empty."""
    found: dict[int, np.ndarray] = {}
    for start in range(0, len(ids), 900):
        some = ArticleWords.objects.filter(pk__in=ids[start : start + 900])
        found.update(some.values_list("pk", "ids"))
    return texts_of((found.get(id, np.zeros(0, np.int32)) for id in ids), Vocabulary())


def _model(id: int, trained: datetime) -> "Model":
    from analytics.methods.categories.classifier import Model

    stored = Classifier.objects.filter(id=id, live=True)
    return _fitted.get(Classifier, (id, trained), lambda _: Model(**unpack(stored.get().arrays)))


def _detector(id: int, learnt: datetime) -> "Detector":
    from analytics.methods.categories.defining import Detector

    stored = Definition.objects.filter(id=id)
    return _fitted.get(id, learnt, lambda _: Detector(**unpack(stored.get().arrays)))
