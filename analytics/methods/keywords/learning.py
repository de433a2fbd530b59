"""Learns a lexicon from a sample of articles and whatever tags their editors gave them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from analytics.methods import logistic
from analytics.methods.keywords import (
    boilerplate,
    candidates,
    codes,
    finding,
    fragments,
    long_names,
    phrases,
    ranker,
    reading,
)
from analytics.methods.keywords.candidates import Candidates
from analytics.methods.keywords.lexicon import Lexicon, Rules
from analytics.methods.keywords.mentions import Mentions
from analytics.methods.keywords.reading import Articles, Text
from analytics.methods.keywords.terms import Spell, Terms
from analytics.text.keyword_keys import keyword_key, typed_keys

MAX_EXAMPLES = 300_000
TRUST_IN_DEFAULT = 20.0
TAG_PHRASE_ARTICLES = 2


class Study(NamedTuple):
    """A sample, read with the lexicon that it taught."""

    lexicon: Lexicon
    text: Text
    mentions: Mentions
    candidates: Candidates


def learn(
    articles: Articles,
    tags: Sequence[Sequence[str]],
    spell: Spell,
    rules: Rules,
    start: Lexicon,
) -> Lexicon:
    """Learns a lexicon. It keeps the phrases of `start`, and its weights unless tags disagree."""
    studied = study(articles, spell, rules, start.phrases, tag_phrases(tags))
    lexicon, columns, is_tag = with_tags(studied, tags, rules)
    weights = logistic.fit(ranker.matrix(columns), is_tag, start.weights, TRUST_IN_DEFAULT)
    return replace(lexicon, weights=weights)


def study(
    articles: Articles, spell: Spell, rules: Rules, earlier: np.ndarray, tagged: np.ndarray
) -> Study:
    """`earlier` phrases are kept. So are the `tagged`, which are also never fragments."""
    pieces = reading.cut(Terms(spell, rules.stop_words), articles)
    casing = reading.learn_casing(pieces)
    text = reading.join_names(pieces, casing)
    del pieces
    repeated = boilerplate.learn(text, rules.hosts)
    text = finding.without_split_grammar(boilerplate.removed(text, repeated), rules)
    verbs = phrases.learn_verbs(text)
    learned = np.union1d(np.union1d(earlier, tagged), phrases.learn(text, verbs))
    words = phrases.common_words(text)
    lexicon = Lexicon(
        sampled=articles.words.size,
        casing=casing,
        freedom=finding.learn_freedom(text),
        boilerplate=repeated,
        phrases=np.union1d(learned, words),
        known=long_names.learn_known(text, learned),
        verbs=verbs,
    )
    found = finding.find(text, lexicon, rules)
    whole = np.union1d(np.union1d(words, tagged), rules.kept_whole.codes)
    lexicon = replace(lexicon, fragments=fragments.learn(text, found, whole))
    found = fragments.demoted(found, lexicon.fragments)
    return Study(lexicon, text, found, candidates.gather(text, found))


def tag_phrases(tags: Sequence[Sequence[str]]) -> np.ndarray:
    """The tags used more than once. Each is a phrase, however loosely its words keep together."""
    used = [codes.code_of(key) for row in tags for key in {keyword_key(tag) for tag in row}]
    distinct, counts = np.unique(np.array(used, np.uint64), return_counts=True)
    return distinct[counts >= TAG_PHRASE_ARTICLES]


def with_tags(
    studied: Study, tags: Sequence[Sequence[str]], rules: Rules
) -> tuple[Lexicon, ranker.Columns, np.ndarray]:
    """The lexicon with its background; then the features and answers to train a ranker on."""
    found = studied.candidates
    meant = {
        keyword_key(alias.text): keyword_key(alias.keyword)
        for alias in rules.aliases
        if not (alias.first or alias.last)
    }
    codes_of = {
        tag: [codes.code_of(meant.get(key, key)) for key in typed_keys(tag)]
        for tag in {tag for row in tags for tag in row}
    }
    pairs = [(n, code) for n, row in enumerate(tags) for tag in row for code in codes_of[tag]]
    owners, tag_codes = np.array(pairs, np.uint64).reshape(-1, 2).T
    answers = np.unique(codes.within(owners, tag_codes))
    is_tag = codes.among(codes.within(found.article, found.code), answers)
    # An article none of whose tags is in its text says nothing about which words make tags.
    teaches = np.bincount(found.article, is_tag, len(tags))[found.article] > 0
    background = candidates.learn_background(found, teaches, is_tag)
    lexicon = replace(studied.lexicon, background=background)

    chosen = np.flatnonzero(teaches & candidates.may_rank(found, rules))[:MAX_EXAMPLES]
    columns = ranker.features(
        studied.text, studied.mentions, found.where(chosen), lexicon, is_tag[chosen]
    )
    return lexicon, columns, is_tag[chosen]
