"""Compares the keywords that a replay left with those of deriving every day whole again."""

from typing import NamedTuple

import numpy as np

from analytics.findings.bursts import stage as bursts_stage
from analytics.findings.keywords import stage as keywords_stage
from analytics.methods import events, rising, rows
from analytics.methods.rows import Rows
from analytics.models import DayKeywords

LAST_DAYS = 3  # whose rising keywords are compared


class Found(NamedTuple):
    heads: list[frozenset[int]]  # by article
    rises: set[tuple[int, int]]  # day and keyword
    bursting: set[int]


def report() -> str:
    replayed = _found()
    keywords_stage.STAGE.outdate_all()
    sum(keywords_stage.run())
    whole = _found()
    differing = sum(a != b for a, b in zip(replayed.heads, whole.heads, strict=True))
    return (
        f"Other keywords in title and lead: {differing} of {len(whole.heads)} articles. "
        f"Rises: {_compared(replayed.rises, whole.rises)}. "
        f"Keywords with a burst: {_compared(replayed.bursting, whole.bursting)}."
    )


def _compared(replayed: set, whole: set) -> str:
    return f"{len(whole)}, {len(replayed - whole)} false, {len(whole - replayed)} missed"


def _found() -> Found:
    days = list(DayKeywords.objects.order_by("day").defer("sequence"))
    head = rows.concatenate([day.head for day in days])
    articles = np.concatenate([day.articles for day in days])
    number = np.repeat(np.arange(len(days)), [len(day.articles) for day in days])
    rises = {
        (last, keyword)
        for last in range(len(days))[-LAST_DAYS:]
        for keyword in _risen(head, articles, number - last)
    }
    bursts = bursts_stage.find((day.day, day.held) for day in days)
    heads = [frozenset(head.row(n).tolist()) for n in range(head.size)]
    return Found(heads, rises, set(bursts["keyword"].tolist()))


def _risen(head: Rows, articles: np.ndarray, days_on: np.ndarray) -> list[int]:
    stream = rising.Stream(head, articles["source"], days_on * rising.DAY + articles["second"])
    stream = rising.pooled(stream.where((days_on <= 0) & (days_on >= -rising.BASELINE_DAYS)))
    found = rising.rises(stream.where(rising.with_history(stream)), rising.DAY)
    is_up = found.articles >= events.MIN_TIMES_NORMAL * found.normal
    return found.keyword[is_up & (found.score >= events.KEYWORD_SCORE)].tolist()
