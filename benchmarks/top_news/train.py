"""Trains the appraiser, the headline chooser, the ranker and the test for repeated rows.

    TRENDSITE_DATA_DIR=FOLDER python -m benchmarks.top_news.train DATA_FOLDER

FOLDER holds the analysed stream, and is only read. The chooser and the ranker learn from each day
as appraised by a model that never saw that day, and the figures printed are held out in that way.
No article that the data folder's labels name takes part.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from pathlib import Path

import numpy as np

from analytics.findings.top_news.ranking import Ranking
from analytics.findings.trends.period import Period
from analytics.findings.trends.weeks import with_baseline
from analytics.methods.news import appraiser
from analytics.methods.news.appraiser import Appraiser
from analytics.methods.news.reports import weights_file
from analytics.store import table
from analytics.store.scope import Scope
from benchmarks.storylines.labels import kept_for_judging
from benchmarks.top_news import appraising, choosing, labels, ranking, repeating, whole_days
from benchmarks.top_news.labels import FOLDS, Label
from crawler.models import Article


def days(
    events: list[Label], models: list[Appraiser], judged: list[int]
) -> Iterator[tuple[str, Ranking]]:
    for day, fold in {event["day"]: event["fold"] for event in events}.items():
        scope = Scope.of_days(*[date.fromisoformat(day)] * 2)
        articles = table.load(with_baseline(scope))
        found = Ranking.of(Period.of(articles.where(~np.isin(articles.id, judged)), scope))
        ids = found.period.news.id.tolist()
        stored = Article.objects.only("title", "description").in_bulk(ids)
        texts = [stored[id].title for id in ids], [stored[id].description for id in ids]
        reports = found.reports._replace(appraisal=models[fold].appraise(*texts))
        yield day, replace(found, reports=reports)


def by_day(labelled: list[Label]) -> dict[str, list[Label]]:
    found = defaultdict(list)
    for label in labelled:
        found[label["day"]].append(label)
    return found


def save(model: str, weights: dict[str, float]) -> None:
    rounded = {name: round(float(weight), 3) for name, weight in weights.items()}
    weights_file(model).write_text(json.dumps(rounded, indent=2) + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    judged = list(kept_for_judging(parser.parse_args().data))
    taught = [labels.read(name) for name in ("events", "headlines", "rows", "titles")]
    events, headlines, rows, _ = taught
    arrays = appraising.fit(*taught)._asdict()
    np.savez_compressed(appraiser.SHIPPED, **{k: v.astype(np.float16) for k, v in arrays.items()})
    models = [
        appraising.fit(*([x for x in some if x["fold"] != fold] for some in taught))
        for fold in range(FOLDS)
    ]
    events_of, headlines_of, rows_of = by_day(events), by_day(headlines), by_day(rows)
    pairs_of, whole_of = by_day(labels.read("repeats")), by_day(labels.read("days"))
    choices, pages, pairs, whole = [], [], [], []
    for day, found in days(events, models, judged):
        choices += [choosing.example(found, label) for label in headlines_of[day]]
        pages.append(ranking.example(found, events_of[day], rows_of[day], whole_of[day]))
        pairs += [repeating.example(found, label) for label in pairs_of[day]]
        for label in whole_of[day]:
            choices += choosing.examples_of_whole_day(found, label)
        if whole_of[day]:
            whole.append((found, whole_of[day]))
    fitted = {
        "same_event": repeating.train(pairs),
        "headline": choosing.train(choices),
        "importance": ranking.train(pages),
    }
    for model, weights in fitted.items():
        save(model, weights.whole)
    whole_days.report(whole, fitted)


if __name__ == "__main__":
    main()
