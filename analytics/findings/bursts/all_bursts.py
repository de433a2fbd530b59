"""Every burst of every keyword under a scope's filters, found afresh."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

import numpy as np

from analytics.findings.bursts.burst_map import as_burst, found_afresh, touching
from analytics.findings.bursts.queries import Burst, during, explain, timeline, trendy_keywords
from analytics.findings.keywords.queries import keyword_texts
from analytics.findings.search.keyword_or_search import Subject
from analytics.findings.search.matching import Search
from analytics.store import postings, table
from analytics.store.scope import Scope

TRENDY_KEYWORDS = 10


@dataclass(frozen=True)
class KeywordBurst:
    keyword: str
    burst: Burst
    points: int
    trendy_keywords: list[str]


def all_bursts(scope: Scope) -> Iterator[KeywordBurst]:
    """Yields the bursts that touch the scope's days, heaviest first."""
    found = touching(found_afresh(scope), scope)
    if not len(found):
        return
    first, last = date.fromordinal(found["start"].min()), date.fromordinal(found["end"].max())
    articles = table.load(scope.over(first, last))
    holders = postings.holders(articles, set(found["keyword"].tolist()))
    texts = keyword_texts({*holders, *np.unique(articles.top.values).tolist()})
    for row in found[np.argsort(-found["weight"], kind="stable")]:
        keyword, burst = int(row["keyword"]), as_burst(row)
        held = during(articles, holders[keyword], burst)
        points, others = trendy_keywords(articles, held, keyword, TRENDY_KEYWORDS)
        yield KeywordBurst(texts[keyword], burst, points, [texts[other] for other in others])


def bursts_of(scope: Scope, subject: Subject) -> Iterator[KeywordBurst]:
    """Yields the bursts of one keyword or search that touch the scope, heaviest first."""
    found = sorted(timeline(scope, subject).bursts, key=lambda burst: -burst.weight)
    for burst, why in zip(found, explain(scope, subject, found, TRENDY_KEYWORDS), strict=True):
        yield KeywordBurst(_name(subject), burst, why.points, why.trendy_keywords)


def _name(subject: Subject) -> str:
    return subject.query.text if isinstance(subject, Search) else keyword_texts([subject])[subject]
