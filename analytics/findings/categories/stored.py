"""The fitted models, and articles' words in the form that they read."""

from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from analytics.methods import rows
from analytics.methods.categories.packing import unpack
from analytics.models import ArticleWords, Classifier, Definition, StaleDay
from analytics.store.vocabulary import Vocabulary

if TYPE_CHECKING:
    from analytics.methods.categories.classifier import Model
    from analytics.methods.categories.defining import Detector
    from analytics.methods.categories.features import Texts


class Live(NamedTuple):
    model: "Model"
    categories: np.ndarray  # each class's category; two have the same after a merge


def live() -> Live | None:
    found = Classifier.objects.filter(live=True).values_list("id", "trained", "categories").first()
    if not found:
        return None
    try:
        return Live(_model(*found[:2]), found[2])
    except Classifier.DoesNotExist:  # replaced between the two queries
        return live()


def detectors() -> dict[int, "Detector"]:
    """By category id."""
    learnt = Definition.objects.exclude(learnt=None).values_list("category", "id", "learnt")
    return {category: _detector(*version) for category, *version in learnt}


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
    """In the order given. An article that is not segmented yet is empty."""
    found: dict[int, np.ndarray] = {}
    for start in range(0, len(ids), 900):
        some = ArticleWords.objects.filter(pk__in=ids[start : start + 900])
        found.update(some.values_list("pk", "ids"))
    return texts_of((found.get(id, np.zeros(0, np.int32)) for id in ids), Vocabulary())


def outdate_all() -> None:
    StaleDay.add(["labels"], ArticleWords.objects.values_list("day", flat=True).distinct())


@lru_cache(maxsize=1)
def _model(version: int, trained: datetime) -> "Model":
    from analytics.methods.categories.classifier import Model

    return Model(**unpack(Classifier.objects.get(id=version, live=True).arrays))


@lru_cache(maxsize=64)
def _detector(definition: int, learnt: datetime) -> "Detector":
    from analytics.methods.categories.defining import Detector

    return Detector(**unpack(Definition.objects.get(id=definition).arrays))
