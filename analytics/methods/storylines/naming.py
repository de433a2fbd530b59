"""A storyline's name: a whole phrase that holds what its titles share."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise, takewhile
from math import log

from analytics.methods.storylines.runs import Key, lasting, runs_of
from analytics.methods.storylines.texts import (
    COMMON_SHARE,
    LEAD_WORTH,
    Text,
    proper_words,
    word_shares,
)
from analytics.methods.storylines.whole_phrases import (
    YEAR,
    is_pause,
    quoted_title,
    whole,
    with_whole_kinds,
)
from analytics.text.event_words import (
    ACTS,
    CONTESTS,
    FIXTURES,
    JOINING_WORDS,
    KINDS,
    NEED_A_SUBJECT,
    NEED_AN_OBJECT,
    QUALIFYING,
)
from analytics.text.keyword_keys import keyword_key
from analytics.text.places import PLACES
from analytics.text.stop_words import DEFAULT_STOPS

# A phrase scores the shares of the articles that hold its words, and these.
WORD_COST = 0.16
SYLLABLE_COST = 0.03
EVENT_BONUS = 0.4
OPENING_BONUS = 0.15  # it begins by saying what kind of event it is
EVENT_SHARE = 0.06  # a word for the kind of event earns less if fewer articles use it
NAME_BONUS = 0.45
JOINING_COST = 0.03
OF_COST = 0.08  # "của" can make the one who acted read as the owner
YEAR_BONUS = 0.1
BARE_COST = 0.6  # a person, a place or a kind of event alone does not say what happened
SUPPORT_WORTH = 0.16
WHOLENESS_WORTH = 0.25
MOST_TRIED = 12
MARGIN = 0.2  # a phrase that scores so much less than the best names only a part
KIND_MARGIN = 0.45  # the same, if it says what kind of event it was
SIDE_SHARE = 0.35  # a word that fewer of the articles hold tells only a side
OTHER_PLACE = 0.6  # of the first place's share
OWN_WORDS = 1.5  # the shares of words that tell which event it was, as a proper name does
LEAST_SUPPORT = 1.4
SET_PHRASE = 8  # so much support makes a name of a phrase without a proper name
WHOLE_SHARE = 0.3
CORE_SHARE = 0.45  # a name may not lack a word that so many of the articles hold
NEARLY_ALL = 0.75  # nor may a tournament's, for the event is then one side of it
HOME = "việt nam"  # but this goes without saying
CORE_MARGIN = 0.1
# A storyline of many small stories has no title that tells it, and goes by their subject.
MAIN_STORY_SHARE = 0.35
SUBJECT_SHARE = 0.3
QUALIFYING_SHARE = 0.35


@dataclass
class _Phrase:
    written: Counter[Key] = field(default_factory=Counter)
    support: float = 0
    begins: int = 0  # how often nothing that belongs to it stands before it
    ends: int = 0

    def is_whole(self, pauses: int) -> bool:
        return pauses >= WHOLE_SHARE * self.written.total()


def name_of(texts: Sequence[Text], stories: Sequence[int]) -> str:
    """Makes a name, from articles and their stories. It is empty if a title would do better."""
    if work := quoted_title([text.title for text in texts]):
        return work
    texts = [Text(*map(with_whole_kinds, text)) for text in texts]
    shares, proper = word_shares(texts), proper_words(texts)
    passages = [lasting(words) for text in texts for words in text]
    phrases: dict[Key, _Phrase] = defaultdict(_Phrase)
    for text in texts:
        for words, worth in ((text.title, 1), (text.lead, LEAD_WORTH)):
            for key, written, begins, ends in runs_of(words, shares):
                phrase = phrases[key]
                phrase.written[written] += 1
                phrase.support += worth
                phrase.begins += begins
                phrase.ends += ends

    def score(key: Key) -> float:
        phrase, content = phrases[key], sorted(set(key) - JOINING_WORDS)
        times, opens = phrase.written.total(), key[0] in KINDS
        event = max((shares[word] for word in content if _is_event(word)), default=0)
        telling = set(content) - proper - DEFAULT_STOPS.keys()
        is_bare = not (event or telling or key[-1][-1].isdigit()) or KINDS.issuperset(key)
        begins = 1 if opens else (phrase.begins + 0.1) / (times + 0.3)
        return (
            sum(shares[word] - WORD_COST for word in content)
            - SYLLABLE_COST * sum(word.count(" ") + 1 for word in key)
            + (EVENT_BONUS + OPENING_BONUS * opens) * min(event / EVENT_SHARE, 1) ** 0.5
            - JOINING_COST * (len(key) - len(content))
            - OF_COST * ("của" in key)
            + YEAR_BONUS * bool(YEAR.fullmatch(key[-1][-4:]))
            - BARE_COST * is_bare
            + NAME_BONUS * any(word in proper for word in content)
            + SUPPORT_WORTH * log(phrase.support)
            + WHOLENESS_WORTH * log(begins * (phrase.ends + 0.1) / (times + 0.3))
        )

    scores = {key: score(key) for key, phrase in phrases.items() if _is_used(key, phrase, shares)}
    tried = sorted(scores, key=scores.__getitem__, reverse=True)[:MOST_TRIED]
    near = [key for key in tried if scores[key] > scores[tried[0]] - _margin(key)]
    for key in near:
        if _is_a_side(key, near, shares):
            continue
        phrase = phrases[key]
        words = whole(phrase.written.most_common(1)[0][0], passages)
        lower = [word.lower() for word in words]
        fits = _names_an_event(lower, shares, proper, phrase)
        if key == tried[0]:
            fits = fits or _is_a_clause(lower, shares, proper, phrase)
        elif key[0] not in KINDS:
            fits = fits and phrase.support >= LEAST_SUPPORT and phrase.is_whole(phrase.ends)
        if fits and _has_its_object(lower) and _holds_the_core(lower, shares, proper):
            words = _with_its_other_place(words, phrases, shares)
            return _written(_with_its_round(words, passages, len(texts)))
    if max(Counter(stories).values(), default=0) >= MAIN_STORY_SHARE * len(texts):
        return ""
    common = [key for key in phrases if phrases[key].support >= SUBJECT_SHARE * len(texts)]
    for key in sorted(common, key=lambda key: -sum(shares[word] for word in key))[:1]:
        words = whole(phrases[key].written.most_common(1)[0][0], passages)
        if _is_a_subject(words, shares, proper):
            return _written(words)
    return ""


def _margin(key: Key) -> float:
    return KIND_MARGIN if key[0] in KINDS or "thăm" in key else MARGIN


def _is_a_side(key: Key, rivals: list[Key], shares: dict[str, float]) -> bool:
    """Whether it only narrows a rival that is specific, as "Giải Nobel Vật lý 2025" does."""

    def is_minor(word: str) -> bool:
        return shares[word] < SIDE_SHARE and word not in KINDS

    return any(
        set(rival) < set(key)
        and (rival[-1].isdigit() or _has_own_words(list(rival), shares))
        and all(map(is_minor, set(key) - set(rival) - JOINING_WORDS - {HOME}))
        for rival in rivals
    )


def _with_its_other_place(
    words: list[str], phrases: dict[Key, _Phrase], shares: dict[str, float]
) -> list[str]:
    """A flood or a journey that the articles tell of two places is named for both."""
    lower = [word.lower() for word in words]
    own = lower[-1]
    if keyword_key(own) not in PLACES or shares[own] >= NEARLY_ALL:
        return words
    others = [
        key
        for key in phrases
        if key[:-1] == tuple(lower[:-1]) and key[-1] not in lower and keyword_key(key[-1]) in PLACES
    ]
    other = max(others, key=lambda key: shares[key[-1]], default=None)
    if other is None or shares[other[-1]] < OTHER_PLACE * shares[own]:
        return words
    return [*words, "và", phrases[other].written.most_common(1)[0][0][-1]]


def _has_its_object(words: list[str]) -> bool:
    """Whether each act has one. "Chuyến thăm của Trump" does not say where to.

    Nor does "Chuyến thăm Peru" say whose.
    """
    if words[0] == "chuyến thăm" and "của" not in words:
        return False
    return not any(act in NEED_AN_OBJECT and after == "của" for act, after in pairwise(words))


def _with_its_round(words: list[str], passages: list[list[str]], articles: int) -> list[str]:
    """A tournament's qualifiers are another event than the tournament."""
    lower = [word.lower() for word in words]
    if lower[0] == "vòng loại":
        return words
    is_tournament = (lower[0] == "giải" or _is_contest(lower[:2])) and YEAR.search(lower[-1])
    texts = [" ".join(passage).lower() for passage in passages]
    if (
        is_tournament
        and sum(map(bool, map(QUALIFYING.search, texts))) >= QUALIFYING_SHARE * articles
    ):
        return ["vòng loại", *words[lower[0] == "giải" :]]
    return words


def _written(words: list[str]) -> str:
    name = " ".join(words).replace(" ,", ",")
    return name[0].upper() + name[1:] if name.split()[0].islower() else name


def _holds_the_core(words: list[str], shares: dict[str, float], proper: set[str]) -> bool:
    """Whether it has what most articles speak of. "Bắt ở Campuchia" lacks Korea.

    A fixture or a dated event is known by its name alone. One with a kind and a name, or two
    names, may lack what is not much commoner than its own words.
    """
    if any(YEAR.fullmatch(word[-4:]) for word in words) or _is_contest(words):
        return _most_lacking(words, shares) < NEARLY_ALL
    names = [shares[word] for word in words if word in proper or word.isdigit()]
    if words[0] in FIXTURES and max(names, default=0) >= SIDE_SHARE:
        return True
    is_specific = (words[0] in KINDS) + len(names) > 1 or _has_own_words(words, shares)
    own = max(shares[word] for word in words if not is_pause(word)) + CORE_MARGIN
    return _most_lacking(words, shares) < max(CORE_SHARE, own * is_specific)


def _has_own_words(words: list[str], shares: dict[str, float]) -> bool:
    """Whether a kind of event is followed by what most articles say: "Dịch tay chân miệng"."""
    own = takewhile(lambda word: word not in JOINING_WORDS, words[1:])
    return words[0] in KINDS and sum(shares[word] for word in own) >= OWN_WORDS


def _is_contest(words: list[str]) -> bool:
    return not CONTESTS.isdisjoint(" ".join(words).split()[1:])


def _most_lacking(words: list[str], shares: dict[str, float]) -> float:
    said = set(" ".join([*words, HOME]).split())
    lacking = (word for word in shares if not (is_pause(word) or said.issuperset(word.split())))
    return max((shares[word] for word in lacking if not word.isdigit()), default=0)


def _is_a_subject(words: list[str], shares: dict[str, float], proper: set[str]) -> bool:
    """One word, a person, a team or a place could be the subject of any news."""
    lower = [word.lower() for word in words]
    is_numbered = any(word.isdigit() for word in words)
    is_named = any(word != word.lower() for word in words[1:])
    return (
        len(words) > 1
        and (is_numbered or not is_named)
        and not all(word in proper or YEAR.fullmatch(word) for word in lower)
        and _most_lacking(lower, shares) < CORE_SHARE
    )


def _is_used(key: Key, phrase: _Phrase, shares: dict[str, float]) -> bool:
    """One writer's turn of phrase is no name, unless all its words are common in the others."""
    return phrase.support >= LEAST_SUPPORT or all(
        shares[word] >= COMMON_SHARE for word in set(key) - JOINING_WORDS - {"vụ"}
    )


def _names_an_event(
    words: list[str], shares: dict[str, float], proper: set[str], phrase: _Phrase
) -> bool:
    """Whether it says what kind of event it was, and which one."""
    is_dated = bool(YEAR.fullmatch(words[-1][-4:]))
    has_name = not proper.isdisjoint(words)
    if words[0] == "vụ" and keyword_key(" ".join(words[1:])) in PLACES:
        return False
    if words[0] in KINDS:
        is_set_phrase = len(words) > 1 and phrase.support >= SET_PHRASE
        has_own_words = _has_own_words(words, shares)
        return (
            has_name or is_set_phrase or has_own_words or any(word[-1].isdigit() for word in words)
        )
    if words[0] in NEED_A_SUBJECT or not has_name:
        return False
    return any(map(_is_event, words)) or is_dated


def _is_a_clause(
    words: list[str], shares: dict[str, float], proper: set[str], phrase: _Phrase
) -> bool:
    """Whether it says who did what, from pause to pause: "Fed giảm lãi suất".

    A name with only words before it is a person, a team or a place: "Thủ đô Washington".
    """
    named = [place for place, word in enumerate(words) if word in proper]
    after = words[named[0] :] if named and words[0] not in NEED_A_SUBJECT else []
    told = [word for word in after if word not in proper and not is_pause(word)]
    is_verbless = after[1:2] in (["với"], ["tại"], ["ở"], ["về"])
    is_main = len(told) > 1 and max(shares[word] for word in told) >= SIDE_SHARE
    return is_main and not is_verbless and phrase.is_whole(min(phrase.begins, phrase.ends))


def _is_event(word: str) -> bool:
    return word in KINDS or word in ACTS or word.rpartition(" ")[2] in CONTESTS
