"""Scores an article's candidates by logistic regression: how likely is each to be a tag?"""

import numpy as np

from analytics.methods.keywords import codes
from analytics.methods.keywords.candidates import Candidates
from analytics.methods.keywords.lexicon import Lexicon
from analytics.methods.keywords.mentions import Kind, Mentions
from analytics.methods.keywords.reading import Text
from analytics.methods.keywords.terms import Is
from analytics.text.pieces import Shape

TAG_RATE = 0.03  # of all candidates
TAG_PRIOR = 4  # articles

Columns = dict[str, np.ndarray]


def features(
    text: Text,
    mentions: Mentions,
    found: Candidates,
    lexicon: Lexicon,
    own_tags: np.ndarray | None = None,
) -> Columns:
    """The candidates' features. In training, `own_tags` hides each article's own answer."""
    start, end = mentions.start[found.first], mentions.end[found.first]
    known = codes.look_up(lexicon.background, found.code)
    tf = np.log(found.uses)
    # As a share of the sample, and capped, so that it means the same in any size of corpus.
    idf = np.log((lexicon.sampled + 20) / (np.maximum(known["articles"], 1) + 1)).clip(max=7) / 7
    form = _form(text, found, start, end, mentions.term[found.first])
    return {
        "constant": np.ones(len(tf)),
        "idf": idf,
        "idf squared": idf**2,
        "count": tf,
        "count squared": tf**2,
        "count × idf": tf * idf,
        **_in_article(text, found, start, end),
        **form,
        "name × idf": form["name"] * idf,
        "clear edges of a phrase of this article": form["phrase of this article"]
        * found.bounded
        / found.uses
        / 2,
        "name in title": form["name"] & found.in_title,
        "phrase × count": form["phrase"] * tf,
        "phrase in title": form["phrase"] & found.in_title,
        **_in_corpus(found, known, own_tags),
    }


def _in_article(text: Text, found: Candidates, start: np.ndarray, end: np.ndarray) -> Columns:
    edges = text.article.searchsorted(np.arange(text.articles.words.size + 1))
    place = np.log1p(start - edges[found.article])
    uses = np.sort(codes.within(text.article, text.letters))
    phrases = np.flatnonzero(end - start > 1)
    opening = codes.within(found.article[phrases], text.letters[start[phrases]])
    opening_count = np.ones(len(start))
    opening_count[phrases] = uses.searchsorted(opening, "right") - uses.searchsorted(opening)
    return {
        "length of article": np.log(np.diff(edges)[found.article] / 300),
        "in title": found.in_title,
        "in lead": found.in_lead,
        "in title and lead": found.in_title & found.in_lead,
        "first place": place,
        "first place squared": place**2 / 5,
        "count outside longer keywords": np.log1p(found.uses - found.nested),
        "share inside longer keywords": found.nested / found.uses,
        "share of clear edges": found.bounded / found.uses / 2,
        "count of a phrase's first word": np.log(opening_count),
    }


def _form(
    text: Text, found: Candidates, start: np.ndarray, end: np.ndarray, part: np.ndarray
) -> Columns:
    table = text.terms.table
    last = np.where(part < 0, text.term[end - 1], part)
    before = np.concatenate([[0], text.column("syllables").cumsum()])
    syllables = np.where(part < 0, before[end] - before[start], table["syllables"][last])
    flags = table["flags"][last]
    ends_in_name = flags & Is.NAME.value != 0
    single = (end - start == 1) | ((part >= 0) & (found.kind != Kind.HEADED))
    name, word = single & ends_in_name, single & ~ends_in_name
    phrase = (found.kind == Kind.PHRASE) | (found.kind == Kind.REPEATED)
    vague, capitalised = text.has(Is.VAGUE), text.shape[start] >= Shape.TITLED
    return {
        "one syllable": word & (syllables == 1),
        "three or four syllables": (syllables == 3) | (syllables == 4),
        "five syllables or more": syllables >= 5,
        "word not in the dictionary": word & (flags & Is.IN_DICTIONARY.value == 0),
        "capitalised word": word & capitalised,
        "name": name,
        "long name": name & (syllables > 1),
        "acronym": name & (table["shape"][last] == Shape.ACRONYM),
        "place": name & (flags & Is.PLACE.value != 0),
        "name with its noun": found.kind == Kind.HEADED,
        "only a part": found.kind == Kind.PART,
        "phrase": phrase,
        "phrase of this article": found.kind == Kind.REPEATED,
        "capitalised phrase": phrase & capitalised,
        "phrase ending in a name": phrase & ends_in_name,
        "phrase with a vague start": phrase & vague[start],
        "phrase with a vague end": phrase & vague[end - 1],
    }


def _in_corpus(found: Candidates, known: np.ndarray, own_tags: np.ndarray | None) -> Columns:
    """Rates, each drawn towards the usual one while there are few cases."""
    articles, uses = np.maximum(known["articles"], 1), np.maximum(known["count"], found.uses)
    taggable, tagged = known["taggable"], known["tagged"]
    if own_tags is not None:
        taggable, tagged = np.maximum(taggable - 1, 0), tagged - own_tags
    # A phrase of one article is only ever seen when repeated.
    settled = found.kind != Kind.REPEATED
    return {
        "often repeated": settled * np.log(3 * (known["repeated"] + 1) / (articles + 3)),
        "often in titles": settled * np.log(6 * (known["titles"] + 0.5) / (articles + 3)),
        "used as a verb": np.sqrt((np.maximum(known["verbal"], found.verbal) + 0.3) / (uses + 8)),
        "used as a noun": np.sqrt((np.maximum(known["nominal"], found.nominal) + 0.8) / (uses + 8)),
        "tag rate": np.log((tagged / TAG_RATE + TAG_PRIOR) / (taggable + TAG_PRIOR)),
        "ever a tag": tagged > 0,
    }


def matrix(columns: Columns) -> np.ndarray:
    return np.array(list(columns.values()), np.float32).T
