"""One day's labels: what the models say, and what people said."""

from collections.abc import Container
from datetime import date

import numpy as np

from analytics.findings.categories import stored
from analytics.models import Answer, ArticleWords, Correction, DayLabels
from analytics.models.categories import LABEL_COLUMNS, LabelKind
from analytics.store.vocabulary import Vocabulary

BATCH = 2000

Label = tuple[int, int, LabelKind]  # an article and a category


def labels_of_day(day: date, vocabulary: Vocabulary, *, whole: bool = True) -> np.ndarray:
    """Unless it is done `whole`, the articles that have a guess keep what the models said."""
    labels = _learnt(day, vocabulary, whole)
    answers = Answer.objects.filter(article__words__day=day)
    for *pair, belongs in answers.values_list("article", "definition__category", "belongs"):
        (labels.add if belongs else labels.discard)((pair[0], pair[1], LabelKind.EXTRA))
    corrections = Correction.objects.filter(article__words__day=day)
    for article, category in corrections.values_list("article", "category"):
        labels.add((article, category or 0, LabelKind.CORRECTION))
    return np.array(sorted(labels), LABEL_COLUMNS)


def _learnt(day: date, vocabulary: Vocabulary, whole: bool) -> set[Label]:
    """The models' labels. Articles in a section get a guess too, in case it is later unmapped."""
    from analytics.findings.categories.guessing import guess
    from analytics.methods.categories.features import count

    detectors = stored.detectors()
    of_day = list(ArticleWords.objects.filter(day=day).values_list("pk", "ids", "article__expired"))
    labels = _carried(day, {id for id, _, expired in of_day if expired or not whole}, detectors)
    guessed = {id for id, _category, kind in labels if kind == LabelKind.GUESS}
    found = [(id, words) for id, words, expired in of_day if not (expired or id in guessed)]
    for start in range(0, len(found), BATCH):
        articles, words = zip(*found[start : start + BATCH], strict=True)
        ids, counts = np.array(articles), count(stored.texts_of(words, vocabulary))
        pairs = zip(articles, guess(counts).given.tolist(), strict=True)
        labels.update((id, category, LabelKind.GUESS) for id, category in pairs if category)
        for category, detector in detectors.items():
            carriers = ids[detector.probabilities(counts) > 0.5].tolist()
            labels.update((id, category, LabelKind.EXTRA) for id in carriers)
    return labels


def _carried(day: date, settled: set[int], defined: Container[int]) -> set[Label]:
    """What the models said of these articles before."""
    return {
        (article, category, kind)
        for labels in DayLabels.objects.filter(day=day).values_list("labels", flat=True)
        for article, category, kind in labels.tolist()
        if article in settled
        and (kind == LabelKind.GUESS or (kind == LabelKind.EXTRA and category in defined))
    }
