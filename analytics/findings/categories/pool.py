"""The articles from which a defined category is learnt. Blocks do not apply: it may be one."""

import numpy as np

from analytics.findings.search import matching
from analytics.models import ArticleWords, Definition

NEWEST = 200_000
HOLDERS = 1_500
OTHERS = 5_000


def pool_of(definition: Definition) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Article ids, which keywords each holds, and how many articles each stands for.

    Holders are drawn apart from the rest, so that a rare subject is well represented too.
    """
    # An expired article has only its title left, and would pass for one without the keywords.
    newest = (
        ArticleWords.objects.filter(article__expired=False)
        .order_by("-day")
        .values_list("pk", flat=True)[:NEWEST]
    )
    answered = list(
        definition.answers.filter(article__expired=False).values_list("article", flat=True)
    )
    ids = np.union1d(list(newest), answered).astype(np.int64)
    ids = ids[np.argsort(ids * 2_654_435_761 % 2**32)]  # shuffled, and alike from round to round
    keywords = definition.keywords.splitlines()
    holds = np.zeros((len(ids), len(keywords)), bool)
    for column, keyword in enumerate(keywords):
        holds[:, column] = matching.matching_ids(ids, matching.parse(matching.quoted(keyword)))
    chosen = np.isin(ids, answered)
    chosen[:OTHERS] = True
    holding = holds.sum(axis=1) > 0
    holders = np.flatnonzero(holding)
    if chosen[holders].sum() < HOLDERS / 5:
        chosen[holders[:HOLDERS]] = True
    drawn = np.bincount(holding[chosen], minlength=2).clip(min=1)
    stands_for = np.bincount(holding, minlength=2) / drawn
    return ids[chosen], holds[chosen], stands_for[holding[chosen].astype(int)]
