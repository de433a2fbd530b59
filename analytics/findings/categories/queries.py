"""The categories of stored articles, and of any text."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np

from analytics.findings.categories import stored
from analytics.models import DayLabels
from analytics.models.days import filing_day
from analytics.store import packed_days
from analytics.store.labels import sections, settle
from crawler.models import Article, Category


@dataclass(frozen=True)
class Label:
    category: Category
    guessed: bool
    extra: bool = False


@dataclass(frozen=True)
class Chance:
    category: Category
    probability: float
    given: bool  # the text would get this label
    extra: bool
    words: list[str]  # those that speak for it most


def article_categories(ids: Iterable[int]) -> dict[int, list[Label]]:
    """Each article's category, if it has one, then its extra labels."""
    articles = Article.objects.filter(id__in=list(ids))
    return labels_of(list(articles.values_list("id", "section", "day")))


def labels_of(found: Sequence[tuple[int, int | None, date | None]]) -> dict[int, list[Label]]:
    """Each article's category and extra labels, given its id, section and day."""
    columns = np.array([(id, section or 0) for id, section, _ in found], int).reshape(-1, 2)
    days = {filing_day(id, day) for id, _, day in found}
    packed = packed_days.read(DayLabels.objects.filter(day__in=days), ["labels"])
    settled = settle(columns[:, 0], columns[:, 1], packed.columns["labels"], sections())
    known = Category.objects.in_bulk()
    extras = [
        (category, settled.extra[id]) for id, category in known.items() if id in settled.extra
    ]
    labels: dict[int, list[Label]] = {}
    for place, (id, *_) in enumerate(found):
        main = known.get(settled.category[place])
        labels[id] = [Label(main, bool(settled.guessed[place]))] if main else []
        labels[id] += [
            Label(category, guessed=False, extra=True)
            for category, carries in extras
            if carries[place] and category != main
        ]
    return labels


def classify(title: str, lead: str = "", body: str = "") -> list[Chance]:
    """A text's chances of each category, the defined ones too, likeliest first."""
    from analytics.findings.categories.guessing import guess
    from analytics.methods.categories.features import count, segmented

    text = segmented([(title, lead, body)])
    counts, known = count(text), Category.objects.in_bulk()
    guessed, detectors = guess(counts), stored.detectors()
    opinion = guessed.own if guessed.own and guessed.by_own[0] else guessed.starter
    chances = []
    for id in known.keys() & opinion.categories.tolist():
        own = np.where(opinion.categories == id, opinion.probabilities[0], -1)
        probability, which = float(own.clip(min=0).sum()), int(own.argmax())
        words = opinion.model.deciding_words(text, which) if probability >= 0.05 else []
        chances.append(Chance(known[id], probability, bool(opinion.given[0] == id), False, words))
    for id in known.keys() & detectors:
        probability = float(detectors[id].probabilities(counts)[0])
        words = detectors[id].deciding_words(text) if probability >= 0.05 else []
        chances.append(Chance(known[id], probability, probability > 0.5, True, words))
    return sorted(chances, key=lambda chance: -chance.probability)
