"""Scores each article's top five keywords against its editors' tags, beside TF-IDF and YAKE.

python -m benchmarks.keywords DATA_FOLDER [--refit]

--refit rewrites the default weights, from all the tagged articles, instead of measuring.
"""

import argparse
import gzip
import json
import sys
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import NamedTuple

import numpy as np

from analytics.methods import logistic, rows
from analytics.methods.keywords import default_weights, learning, ranker
from analytics.methods.keywords.extraction import Extractor
from analytics.methods.keywords.lexicon import Alias, Lexicon, Rules
from analytics.methods.keywords.reading import Articles
from analytics.methods.names.reading import Reader
from analytics.methods.tfidf import top_by_tfidf
from analytics.text import places, stop_words
from analytics.text.keyword_keys import keyword_key
from analytics.text.segmentation import segment_packed
from analytics.text.spelling import fold

WHOLE = "fulltext/vnexpress_tagged.jsonl.gz"
LEADS = "categories/vietnamnet_2022.jsonl.gz"
FOLDS = 5
N = 5
TARGET = 0.25
# Those of a new installation.
RULES = Rules(
    {keyword_key(text): kind for text, kind in stop_words.DEFAULT_STOPS.items()},
    [Alias(text, keyword) for keyword, others in places.SPELLINGS.items() for text in others],
)
FEATURES_FROM_TAGS = ("tag rate", "ever a tag")
NO_PHRASES = np.zeros(0, np.uint64)

Tags = list[list[str]]


class Corpus(NamedTuple):
    texts: list[str]
    tags: Tags
    articles: Articles
    words: list[str]

    def spell(self, ids: np.ndarray) -> list[str]:
        return [self.words[word] for word in ids]


def read(path: Path) -> Corpus:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        found = [row for row in map(json.loads, lines) if row.get("tags")]
    parts = [[row.get(field) or "" for field in ("title", "description", "body")] for row in found]
    segmented = segment_packed([text for texts in parts for text in texts])
    starts = segmented.offsets[:-1:3]
    words = rows.Rows(segmented.offsets[::3].astype(np.int64), segmented.numbers)
    articles = Articles(
        words=words,
        named=Reader(lambda ids: [segmented.words[word - 1] for word in ids]).named(words),
        title_end=segmented.offsets[1::3] - starts,
        lead_end=segmented.offsets[2::3] - starts,
        source=np.zeros(len(found), int),
        day=[date.fromisoformat((row.get("published") or "2000-01-01")[:10]) for row in found],
    )
    texts = [".\n".join(texts) for texts in parts]
    return Corpus(texts, [row["tags"] for row in found], articles, ["", *segmented.words])


def f1(found: Sequence[Sequence[str]], tags: Tags) -> float:
    """Exact matches, apart from case and spelling variants; the mean over articles."""
    scores = []
    for keywords, row in zip(found, tags, strict=True):
        given, wanted = {fold(word) for word in keywords[:N]}, {fold(tag) for tag in row}
        scores.append(2 * len(given & wanted) / (N + len(wanted)))
    return float(np.mean(scores))


def extract(corpus: Corpus, lexicon: Lexicon) -> Tags:
    found = Extractor(corpus.spell, lexicon, RULES).extract(corpus.articles, N)
    return [[found.keywords[k].text for k in found.top.row(n)] for n in range(found.top.size)]


def untaught(corpus: Corpus) -> learning.Study:
    return learning.study(corpus.articles, corpus.spell, RULES, NO_PHRASES, NO_PHRASES)


def fit_default(taught: Sequence[tuple[learning.Study, Tags]]) -> dict[str, float]:
    """Weights for an installation without tags, which therefore knows no tag rates."""
    examples, answers = [], []
    for study, tags in taught:
        _, columns, is_tag = learning.with_tags(study, tags, RULES)
        columns |= {name: np.zeros(len(is_tag)) for name in FEATURES_FROM_TAGS}
        examples.append(ranker.matrix(columns))
        answers.append(is_tag)
    weights = logistic.fit(
        np.vstack(examples), np.concatenate(answers), np.zeros(len(columns)), 2.0
    )
    return dict(zip(columns, weights.round(2).tolist(), strict=True))


def cross_validate(corpus: Corpus, other: Corpus) -> tuple[Tags, Tags]:
    """With and without tags to learn from. The default weights too are fitted fold by fold."""
    size = len(corpus.tags)
    fold_of = np.random.default_rng(0).permutation(size) % FOLDS
    study, other_taught = untaught(corpus), (untaught(other), other.tags)
    without_tags = learning.with_tags(study, [[]] * size, RULES)[0]
    results: tuple[Tags, Tags] = [[]] * size, [[]] * size
    for held_out in range(FOLDS):
        tags = [[] if fold_of[n] == held_out else row for n, row in enumerate(corpus.tags)]
        default = np.array([*fit_default([(study, tags), other_taught]).values()])
        start = Lexicon(weights=default)
        lexicons = (
            learning.learn(corpus.articles, tags, corpus.spell, RULES, start),
            replace(without_tags, weights=default),
        )
        for result, lexicon in zip(results, lexicons, strict=True):
            found = extract(corpus, lexicon)
            for article in np.flatnonzero(fold_of == held_out):
                result[article] = found[article]
    return results


def tfidf(corpus: Corpus) -> Tags:
    """Over the segmenter's words, less stop words, with idf from the whole file."""
    keys = [keyword_key(word.lower()) for word in corpus.words]
    first = {key: number for number, key in reversed(list(enumerate(keys)))}
    usable = [key[:1].isalpha() and key not in RULES.stop_words for key in keys]
    same = np.array([first[key] if usable[number] else 0 for number, key in enumerate(keys)])
    words = [same[corpus.articles.words.row(n)] for n in range(len(corpus.tags))]
    distinct, counts = zip(*(np.unique(r[r > 0], return_counts=True) for r in words), strict=True)
    top = top_by_tfidf(rows.from_lists(distinct), np.concatenate(counts), np.zeros(len(words)), N)
    return [corpus.spell(top.row(n)) for n in range(top.size)]


def yake(corpus: Corpus) -> Tags:
    from yake import KeywordExtractor

    from analytics.text.stop_words import GRAMMAR

    extractor = KeywordExtractor(n=3, top=N, stopwords=set(GRAMMAR))
    return [[word for word, _ in extractor.extract_keywords(text)] for text in corpus.texts]


def refit(corpora: Sequence[Corpus]) -> None:
    weights = fit_default([(untaught(corpus), corpus.tags) for corpus in corpora])
    lines = "".join(f'    "{name}": {weight + 0.0},\n' for name, weight in weights.items())
    Path(default_weights.__file__).write_text(
        '"""The ranker before it has tags. `benchmarks.keywords --refit` writes this file."""'
        f"\n\nDEFAULT_WEIGHTS = {{\n{lines}}}\n",
        encoding="utf-8",
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--refit", action="store_true")
    arguments = parser.parse_args()
    whole, leads = read(arguments.data / WHOLE), read(arguments.data / LEADS)
    if arguments.refit:
        refit([whole, leads])
        return 0
    scores = []
    for name, corpus, other in ((WHOLE, whole, leads), (LEADS, leads, whole)):
        print(f"{name}: {len(corpus.tags)} articles, F1 at {N}")
        learned, default = cross_validate(corpus, other)
        scores.append(f1(learned, corpus.tags))
        print(f"  Trendsite, learning from other articles' tags  {scores[-1]:.3f}")
        print(f"  Trendsite, default weights and no tags         {f1(default, corpus.tags):.3f}")
        for label, peer in (("TF-IDF", tfidf), ("YAKE", yake)):
            print(f"  {label:46} {f1(peer(corpus), corpus.tags):.3f}", flush=True)
    print(f"Target: {TARGET} on {WHOLE}: {'met' if scores[0] >= TARGET else 'MISSED'}")
    return int(scores[0] < TARGET)


if __name__ == "__main__":
    sys.exit(main())
