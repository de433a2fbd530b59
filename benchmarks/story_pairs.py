"""Fits the weights by which `gowstream.parting` judges whether two articles report one event.

python -m benchmarks.story_pairs DATA_FOLDER

Each line of labels/story_pairs.tsv has an article of the stream, its nearest neighbour, and whether
they report one event. A third of the pairs were drawn from the doubtful ones, and the rest at
random. The answers are model-labelled; arguable pairs were left out.
"""

import argparse
from datetime import datetime
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict

from analytics.methods.gowstream.features import segment_articles
from analytics.methods.gowstream.parting import WEIGHTS, Reports, evidence
from analytics.methods.gowstream.settings import NEWS
from analytics.methods.gowstream.vectors import features_of, tf_idf
from benchmarks.short_texts import read_lines

LABELS = Path(__file__).parent / "labels" / "story_pairs.tsv"
PERIODS = [("2025-11-29", "2025-12-20"), ("2026-04-09", "2026-04-30")]


def reports_of(rows: list[dict]) -> Reports:
    texts = segment_articles([(row["title"], row.get("description", ""), "") for row in rows])
    alone = np.arange(texts.size)
    features = features_of(texts, alone, NEWS)
    return Reports(
        vectors=tf_idf(features, alone, 0, NEWS),
        is_name=features.is_name,
        marks=texts.marks,
        times=np.array([days(row["published"]) for row in rows]),
        outlets=np.unique([row["source"] for row in rows], return_inverse=True)[1],
    )


def days(published: str) -> float:
    """Without a time, an article stands at its day's end."""
    moment = datetime.fromisoformat(published if "T" in published else f"{published}T23:59+07:00")
    return moment.timestamp() / 86_400


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    files = sorted((parser.parse_args().data / "stream").glob("*.jsonl.gz"))
    stream = [row for file in files for row in read_lines(file)]
    labelled = [line.split("\t") for line in LABELS.read_text().splitlines()]
    found, answers = [], []
    for first, last in PERIODS:
        rows = [row for row in stream if first <= row["published"][:10] <= last]
        place = {row["url"]: n for n, row in enumerate(rows)}
        pairs = [(a, b, answer) for a, b, answer in labelled if a in place and b in place]
        one, other = np.array([(place[a], place[b]) for a, b, _ in pairs]).T.copy()
        found.append(evidence(reports_of(rows), one, other))
        answers += [answer == "yes" for *_, answer in pairs]
    features, same = np.vstack(found), np.array(answers)

    model = LogisticRegression(C=30, max_iter=1000).fit(features, same)
    print(f"INTERCEPT = {model.intercept_[0]:.2f}")
    for name, weight in zip(WEIGHTS, model.coef_[0], strict=True):
        print(f'    "{name}": {weight:.2f},')
    chances = cross_val_predict(model, features, same, cv=10, method="predict_proba")[:, 1]
    joined = chances >= NEWS.least_chance
    print(
        f"{len(same)} pairs, {same.sum()} of one event. Ten-fold cross-validation: "
        f"precision {same[joined].mean():.3f}, recall {joined[same].mean():.3f}"
    )


if __name__ == "__main__":
    main()
