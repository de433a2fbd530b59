"""Measures whole pages of the labelled days, each with weights that never saw its day."""

from collections import Counter
from unittest.mock import patch

import numpy as np

from analytics.findings.stories.headlines import fit_to_name, titles_of
from analytics.findings.top_news.ranking import Ranking
from analytics.methods.news import headline
from analytics.methods.news.reports import shipped_weights
from benchmarks.top_news.labels import Label, Weights


def report(days: list[tuple[Ranking, list[Label]]], models: dict[str, Weights]) -> None:
    count = Counter[str]()
    for found, labels in days:
        held_out = {name: weights.held_out[labels[0]["fold"]] for name, weights in models.items()}
        with (
            patch.dict(shipped_weights("importance"), held_out["importance"]),
            patch.dict(shipped_weights("same_event"), held_out["same_event"]),
            patch.dict(shipped_weights("headline"), held_out["headline"]),
        ):
            count += _measures(found, labels)
    print(
        f"Of {count['events']} first events on {len(days)} whole days, {count['shown']} are shown, "
        f"{count['stated']} under a headline that states the news, with {count['repeats']} "
        "repeated rows"
    )


def _measures(found: Ranking, labels: list[Label]) -> Counter[str]:
    unread = [article.id for label in labels for article in label["unread"]]
    heads = [_headline(found, event, unread) for event in found.page()]
    count = Counter[str]()
    for label in (label for label in labels if label["first"]):
        own, stating = ({a.id for a in label[field]} for field in ("articles", "headlines"))
        count.update(events=1)
        if hits := [id for id in heads if id in own]:
            count.update(shown=1, stated=hits[0] in stating, repeats=len(hits) - 1)
    return count


def _headline(found: Ranking, event: int, unread: list[int]) -> int:
    """The id of the article chosen, among those whose titles were labelled."""
    own = fit_to_name(found.period.stories, found.members(event))
    reports, ids = found.reports.take(own), found.period.news.id[own]
    read = np.flatnonzero(~np.isin(ids, unread))
    tried = read if 0 < len(read) < len(own) else headline.shortlist(reports)
    return int(ids[headline.choose(reports, tried, titles_of([ids[tried].tolist()])[0])])
