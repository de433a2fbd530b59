"""A day's findings for a stage that judges each article by itself."""

from collections.abc import Callable
from typing import Any

import numpy as np

from analytics.models import ArticleWords, StaleDay

BATCH = 2000


def entries(mark: StaleDay, model: Any, judge: Callable[[list[int]], np.ndarray]) -> np.ndarray:
    """A record for each of the day's articles, in order of id, as `model` keeps in `entries`.

    An expired article keeps its record, and so do all if the day has only gained articles.
    """
    found = ArticleWords.objects.filter(day=mark.day).values_list("pk", "article__expired")
    settled = [id for id, expired in found if expired or not mark.whole]
    before = model.objects.filter(day=mark.day).first()
    kept = before.entries[np.isin(before.entries["id"], settled)] if before else judge([])
    new = np.setdiff1d([id for id, _expired in found], kept["id"]).tolist()
    judged = [judge(new[start : start + BATCH]) for start in range(0, len(new), BATCH)]
    every = np.concatenate([kept, *judged])
    return every[every["id"].argsort()]
