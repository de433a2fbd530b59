"""Scores an article's candidates by logistic regression: how likely is each to be a tag?"""

import numpy as np

from analytics.methods.keywords import codes
from analytics.methods.keywords.candidates import Candidates
from analytics.methods.keywords.lexicon import Lexicon
from analytics.methods.keywords.mentions import Kind, Mentions
from analytics.methods.keywords.reading import Text
from analytics.methods.keywords.terms import Is
from analytics.text.pieces import Shape

NEWTON_STEPS = 8
TAG_RATE = 0.03  # of all candidates
TAG_PRIOR = 4  # articles
FROM_TAGS = ("tag rate", "ever a tag")


def features(
    text: Text,
    mentions: Mentions,
    found: Candidates,
    lexicon: Lexicon,
    own_tags: np.ndarray | None = None,
) -> dict[str, np.ndarray]:
    """When training, `own_tags` takes each article's own answer out of the background."""
    known = codes.look_up(lexicon.background, found.code)
    articles = np.maximum(known["articles"], 1)
    taggable, tagged = known["taggable"], known["tagged"]
    if own_tags is not None:
        taggable, tagged = np.maximum(taggable - 1, 0), tagged - own_tags

    start, end = mentions.start[found.first], mentions.end[found.first]
    edges = text.article.searchsorted(np.arange(text.articles.words.size + 1))
    begins, length = edges[found.article], np.diff(edges)[found.article]
    before = np.concatenate([[0], text.column("syllables").cumsum()])
    part = mentions.term[found.first]
    term = np.where(part < 0, text.term[end - 1], part)
    flags = text.terms.table["flags"][term]
    syllables = np.where(part < 0, before[end] - before[start], text.terms.table["syllables"][term])

    one_term = end - start == 1
    ends_in_name = flags & Is.NAME.value != 0
    name = one_term & ends_in_name
    word = one_term & ~name
    repeated = found.kind == Kind.REPEATED
    phrase = (found.kind == Kind.PHRASE) | repeated
    tf = np.log(found.count)
    most = np.zeros(len(edges), tf.dtype)
    np.maximum.at(most, found.article, tf)
    # As a share of the sample, and capped, so that it means the same in any size of corpus.
    idf = np.minimum(np.log((lexicon.sampled + 20) / (articles + 1)), 7) / 7
    size = np.log(length / 300)
    uses = np.maximum(known["count"], found.count)
    verbal = (np.maximum(known["verbal"], found.verbal) + 0.3) / (uses + 8)
    nominal = (np.maximum(known["nominal"], found.nominal) + 0.8) / (uses + 8)
    vague = text.has(Is.VAGUE)
    return {
        "constant": np.ones(len(tf)),
        "length of article": size,
        "count": tf,
        "count against the commonest": tf - most[found.article],
        "count outside longer keywords": np.log1p(found.count - found.nested),
        "once": found.count == 1,
        "idf": idf,
        "idf squared": idf**2,
        "count × idf": tf * idf,
        "in title": found.in_title,
        "in lead": found.in_lead,
        "in title and lead": found.in_title & found.in_lead,
        "in title × length of article": found.in_title * size,
        "first place": np.log1p(start - begins),
        "spread": (found.last_at - start) / length,
        "share inside longer keywords": found.nested / found.count,
        "share inside longer names": found.headed / found.count,
        "share of clear edges": found.bounded / found.count / 2,
        "one syllable": word & (syllables == 1),
        "three syllables": syllables == 3,
        "four syllables": syllables == 4,
        "five syllables or more": syllables >= 5,
        "word not in the dictionary": word & (flags & Is.IN_DICTIONARY.value == 0),
        "capitalised word": ~name & (text.shape[start] >= Shape.TITLED),
        "name": name,
        "name × idf": name * idf,
        "name in title": name & found.in_title,
        "place": name & (flags & Is.PLACE.value != 0),
        "person": name & (flags & Is.PERSON.value != 0),
        "name with its noun": found.kind == Kind.HEADED,
        "only a part": found.kind == Kind.PART,
        "phrase": phrase,
        "phrase × count": phrase * tf,
        "phrase in title": phrase & found.in_title,
        "phrase of this article": repeated,
        "phrase ending in a name": phrase & ends_in_name,
        "phrase with a vague start": phrase & vague[start],
        "phrase with a vague end": phrase & vague[end - 1],
        "often repeated": ~repeated * np.log((known["repeated"] + 1) / (articles + 3) * 3),
        "often in titles": ~repeated * np.log((known["titles"] + 0.5) / (articles + 3) * 6),
        "used as a verb": np.sqrt(verbal),
        "used as a noun": np.sqrt(nominal),
        "tag rate": np.log((tagged + TAG_RATE * TAG_PRIOR) / (taggable + TAG_PRIOR) / TAG_RATE),
        "ever a tag": tagged > 0,
    }


def matrix(columns: dict[str, np.ndarray]) -> np.ndarray:
    return np.array(list(columns.values()), np.float32).T


def fit(examples: np.ndarray, is_tag: np.ndarray, prior: np.ndarray, strength: float) -> np.ndarray:
    """The likeliest weights under a Gaussian around `prior`: few tags change little."""

    def loss(weights: np.ndarray) -> float:
        scores = examples @ weights.astype(np.float32)
        misfit = np.logaddexp(0, np.where(is_tag, -scores, scores)).sum(dtype=np.float64)
        return float(misfit + strength / 2 * ((weights - prior) ** 2).sum())

    weights = prior.copy()
    for _ in range(NEWTON_STEPS):
        chance = 0.5 + 0.5 * np.tanh(examples @ weights.astype(np.float32) / 2)
        gradient = examples.T @ (chance - is_tag) + strength * (weights - prior)
        curvature = (examples.T * (chance * (1 - chance))) @ examples
        step = np.linalg.solve(curvature + strength * np.eye(len(prior)), gradient)
        before = loss(weights)
        while loss(weights - step) > before and np.abs(step).max() > 1e-4:
            step /= 2
        weights -= step
    return weights
