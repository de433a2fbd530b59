"""What their keywords say about whether a part belongs to a whole.

A busy week has a hundred thousand pairs, so the keywords of each are walked once, compiled.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from analytics.methods.rows import Rows
from analytics.methods.storylines.candidates import TINY, Pairs
from analytics.methods.storylines.profiles import Profiles, Vocabulary, fading, places_of

MEASURES = 27  # without those of the keys alone
COSINES = 7
# The cosines that count the whole's recent articles, and the part's titles.
FADING, OF_TITLES = 2, 3


class Side(NamedTuple):
    """The `Profiles` of the parts or of the wholes, as numba reads them."""

    keywords: Rows
    holders: np.ndarray
    recent: np.ndarray
    early: np.ndarray
    key: np.ndarray


class Sizes(NamedTuple):
    """For each pair, the articles of the part and those of the rest of the whole."""

    own: np.ndarray
    other: np.ndarray
    other_recent: np.ndarray


def in_words(
    parts: Profiles,
    wholes: Profiles,
    pairs: Pairs,
    words: Vocabulary,
    own_days: np.ndarray,
    other_days: np.ndarray,
) -> list[np.ndarray]:
    """Columns of measures, with an entry for each pair."""
    (own_key, own_strength), (key, strength) = parts.keys(words), wholes.keys(words)
    recent = other_days @ fading(np.arange(other_days.shape[1])) + 0.5
    sizes = Sizes(own_days.sum(axis=1), other_days.sum(axis=1), recent)
    burst, rarity, name = words.burst, words.rarity, words.is_name
    weights = burst, rarity * ~name, burst, burst, rarity, rarity * name, burst * ~name
    squares = np.column_stack(weights) ** 2
    order = np.argsort(pairs.whole, kind="stable")
    sides = _side(parts, own_key), _side(wholes, key)
    found = _measures(*sides, pairs, order, sizes, words, squares)
    key = key[pairs.whole]
    return [*found, strength[pairs.whole], own_strength[pairs.part], burst[key], name[key]]


def _side(of: Profiles, key: np.ndarray) -> Side:
    return Side(places_of(of.holders), of.holders.data, of.recent.data, of.early.data, key)


@njit(cache=True, nogil=True, error_model="numpy")
def _measures(
    parts: Side,
    wholes: Side,
    pairs: Pairs,
    by_whole: np.ndarray,
    sizes: Sizes,
    words: Vocabulary,
    squares: np.ndarray,
) -> np.ndarray:
    """A row for each measure. `squares` has each keyword's squared weight in each cosine."""
    found = np.zeros((MEASURES, len(by_whole)))
    place = np.full(len(squares), -1)  # of each keyword among the entries of the present whole
    length, product = np.zeros(COSINES), np.zeros(COSINES)
    own_length, rest_length, cosine = np.zeros(COSINES), np.zeros(COSINES), np.zeros(COSINES)
    whole = first = last = -1
    for pair in by_whole:
        if pairs.whole[pair] != whole:
            for entry in range(first, last):
                place[wholes.keywords.values[entry]] = -1
            whole, length[:] = pairs.whole[pair], 0
            first, last = wholes.keywords.offsets[whole], wholes.keywords.offsets[whole + 1]
            for entry in range(first, last):
                word = wholes.keywords.values[entry]
                place[word] = entry
                for n in range(COSINES):
                    count = wholes.recent[entry] if n == FADING else wholes.holders[entry]
                    length[n] += count**2 * squares[word, n]
        for n in range(COSINES):
            product[n], own_length[n], rest_length[n] = 0, 0, length[n]
        part, inside = pairs.part[pair], pairs.inside[pair]
        shares = bursts = names = plain = plain_shared = names_lacking = 0.0
        agreed = agreed_lately = claimed = claimed_lately = names_claimed = bridges = 0.0
        best = best_name = best_title = best_claim = best_held = best_lately = 0.0
        best_bridge = best_name_bridge = most_foreign = most_foreign_name = 0.0
        has_key = has_own_key = 0.0
        for entry in range(parts.keywords.offsets[part], parts.keywords.offsets[part + 1]):
            word = parts.keywords.values[entry]
            own, own_recent = parts.holders[entry], parts.recent[entry]
            both = wholes.holders[place[word]] if place[word] >= 0 else 0.0
            both_recent = wholes.recent[place[word]] if place[word] >= 0 else 0.0
            other, other_recent = both - own * inside, max(both_recent - own_recent * inside, 0)
            share, other_share = own / sizes.own[pair], other / sizes.other[pair]
            title_share = parts.early[entry] / sizes.own[pair]
            lately = other_recent / sizes.other_recent[pair]
            burst, is_name = words.burst[word], words.is_name[word]
            for n in range(COSINES):
                mine = title_share if n == OF_TITLES else own
                before, rest = (both_recent, other_recent) if n == FADING else (both, other)
                product[n] += mine * rest * squares[word, n]
                own_length[n] += mine**2 * squares[word, n]
                rest_length[n] -= (before**2 - rest**2) * squares[word, n]

            shares += share
            bursts += share * burst
            names += share * is_name
            names_lacking += share * is_name * (other == 0)
            plain += share * (not is_name)
            plain_shared += share * (not is_name) * other / (other + 1)
            agreed += share * other_share * burst
            agreed_lately += share * lately * burst
            best = max(best, share * other_share * burst)
            best_name = max(best_name, share * other_share * burst * is_name)
            best_title = max(best_title, title_share * other_share * burst)
            # Of the other articles that hold a keyword, the share that are the whole's.
            claim = other / (words.holders[word] - own + 1)
            recent_claim = other_recent / max(words.recent[word] - own_recent + 0.5, 0.5)
            claimed += share * claim * burst
            claimed_lately += share * recent_claim
            names_claimed += share * claim * is_name
            best_claim = max(best_claim, share * claim * burst)
            best_held = max(best_held, share * claim * np.sqrt(other_share))
            best_lately = max(best_lately, share * recent_claim * np.sqrt(lately) * burst)
            # A keyword that both hold, and few others do, ties them.
            bridge = np.sqrt(min(share, other_share)) * burst * (own + other) / words.holders[word]
            bridges += bridge**2
            best_bridge = max(best_bridge, bridge)
            best_name_bridge = max(best_name_bridge, bridge * is_name)
            # A keyword that many articles hold, but not the whole's, points to another event.
            is_foreign = 4 * other * sizes.own[pair] < own * sizes.other[pair]
            foreign = share * burst * (1 - claim) * is_foreign
            most_foreign = max(most_foreign, foreign)
            most_foreign_name = max(most_foreign_name, foreign * is_name)
            has_key += share * (word == wholes.key[whole])
            has_own_key += other_share * (word == parts.key[part])

        for n in range(COSINES):
            lengths = np.sqrt(own_length[n] * max(rest_length[n], TINY) + TINY**2)
            cosine[n] = min(product[n] / lengths, 1)
        row = (
            cosine[0], cosine[1], plain_shared / (plain + 0.5),
            cosine[2], cosine[3], cosine[4], cosine[5], cosine[6],
            best, best_name, best_title, np.log1p(agreed), np.log1p(agreed_lately),
            best_claim, best_held, best_lately,
            claimed / (bursts + TINY), claimed_lately / shares, names_claimed / (names + 0.5),
            best_bridge, best_name_bridge, np.log1p(bridges), most_foreign, most_foreign_name,
            names_lacking / (names + 0.5), has_key, has_own_key,
        )  # fmt: skip
        for n in range(MEASURES):
            found[n, pair] = row[n]
    return found
