"""Vietnamese text into sentences of words, by underthesea's model.

News repeats itself, so Python looks only at each distinct piece between spaces and each distinct
word of a batch. Whatever is done once per syllable is compiled, and lets other threads run.
"""

import struct
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from analytics.text import crf, crf_weights, spans
from analytics.text.spelling import is_syllable, normalise, place_tone
from analytics.text.tokens import tokens

# With spans.MOST_SYLLABLES, keeps a word under the 2,704 bytes that PostgreSQL can index.
LONGEST_SYLLABLE = 40

_TOKEN = np.dtype([("identity", "<i8"), *crf.FEATURES, ("role", "u1")], align=True)
_pack_token = struct.Struct("<qiiBBB5x").pack
_SEED = hash("differs between processes, so that no text can be made to collide")


class Segmented(NamedTuple):
    """Text i is `numbers[offsets[i]:offsets[i + 1]]`: n for `words[n - 1]`, 0 after a sentence."""

    words: list[str]
    offsets: np.ndarray
    numbers: np.ndarray


class _Tokens(NamedTuple):
    texts: list[str]
    numbers: np.ndarray  # each token's place in `texts`
    records: np.ndarray
    opens_line: np.ndarray
    offsets: np.ndarray  # each text's first token


def segment(texts: Sequence[str]) -> list[list[list[str]]]:
    """For each text, its sentences of words as written, their syllables joined by spaces.

    >>> segment(["Giá hàng hóa tăng. TP.HCM mưa lớn"])
    [[['Giá', 'hàng hóa', 'tăng', '.'], ['TP.HCM', 'mưa', 'lớn']]]
    """
    words, offsets, numbers = segment_packed(texts)
    running = np.array(["", *words], object)[numbers].tolist()
    ends = np.flatnonzero(numbers == 0)
    sentences = [running[start + 1 : end] for start, end in pairwise([-1, *ends.tolist()])]
    return [sentences[first:last] for first, last in pairwise(ends.searchsorted(offsets).tolist())]


def segment_packed(texts: Sequence[str]) -> Segmented:
    """Segments texts into flat arrays, without a Python object for each word."""
    found = _tokenise(texts)
    roles = found.records["role"].copy()
    opens = spans.sentence_openings(roles, found.opens_line)
    weights = crf_weights.load().weights
    apart = np.zeros(len(roles), np.bool_)
    # Where it has never seen the pair, the model would glue names to their neighbours.
    seams = spans.seams(roles)
    apart[seams] = ~crf.knows_pairs(weights, found.records, seams)
    apart[1:] |= (roles[1:] | roles[:-1]) & spans.ALONE > 0
    limits = spans.word_limits(crf.continues_word(weights, found.records, opens, apart))
    starts, ends = limits[:-1], limits[1:]

    numbers, firsts = spans.distinct(found.records["identity"].copy(), starts, ends, _SEED)
    lengths = ends[firsts] - starts[firsts]
    syllables = np.array(found.texts, object)[
        found.numbers[_runs(starts[firsts], lengths)]
    ].tolist()
    words = [" ".join(syllables[start:end]) for start, end in pairwise(_offsets(lengths).tolist())]

    sentence_ends = np.flatnonzero(np.append(opens, True)[ends]) + 1
    first_words = limits.searchsorted(found.offsets)
    offsets = first_words + sentence_ends.searchsorted(first_words, "right")
    return Segmented(words, offsets, np.insert(numbers + 1, sentence_ends, 0))


def _tokenise(texts: Sequence[str]) -> _Tokens:
    encoded = [text.encode(errors="ignore") for text in texts]
    joined = b"\n".join(encoded)
    data = np.frombuffer(joined, np.uint8)
    starts, ends, opens_line = spans.pieces(data)
    kinds, firsts = spans.distinct(data, starts, ends, _SEED)
    read = [
        (_read_short_piece if end - start < 100 else _read_piece)(joined[start:end])
        for start, end in zip(starts[firsts].tolist(), ends[firsts].tolist(), strict=True)
    ]
    sizes = np.array([len(piece[0]) for piece in read], np.int64)
    numbers = _runs(_offsets(sizes)[kinds], sizes[kinds])
    first_tokens = _offsets(sizes[kinds])
    # One more than the tokens, since a last piece may hold none.
    token_opens_line = np.zeros(len(numbers) + 1, np.bool_)
    token_opens_line[first_tokens[:-1][opens_line]] = True
    text_starts = _offsets(np.array([len(text) + 1 for text in encoded], np.int64))
    return _Tokens(
        texts=list(chain.from_iterable(piece[0] for piece in read)),
        numbers=numbers,
        records=np.frombuffer(b"".join(piece[1] for piece in read), _TOKEN).take(numbers),
        opens_line=token_opens_line[:-1],
        offsets=first_tokens[starts.searchsorted(text_starts)],
    )


def _read_piece(piece: bytes) -> tuple[tuple[str, ...], bytes]:
    text = piece.decode()
    found = tuple(tokens(normalise(text)))
    return found, b"".join([_describe(token, place > 0) for place, token in enumerate(found)])


_read_short_piece = lru_cache(maxsize=200_000)(_read_piece)


@lru_cache(maxsize=50_000)
def _describe(token: str, follows_closely: bool) -> bytes:
    known = crf_weights.load().syllable_ids
    # The model was trained on `hoà`, and splits words that are spelt `hòa`.
    spelt = place_tone(token, on_glide=False)
    return _pack_token(
        hash(token),
        known.get(spelt, 0),
        known.get(spelt.lower(), 0),
        token[0] == token[0].upper(),
        token.isascii() and token.isdigit() and int(token) < 2**31,
        _role(token, follows_closely),
    )


def _role(token: str, follows_closely: bool) -> int:
    if token[0] in ".!?…":
        return spans.ALONE | spans.STOP
    if token in ")]”’»" or (token in "\"'" and follows_closely):
        return spans.ALONE | spans.CLOSER
    if token in (",", ";", ":", "và"):  # else the model leaves halves, such as `Khoa học và`
        return spans.ALONE | spans.PAUSE
    if not token[0].isalnum() or len(token) > LONGEST_SYLLABLE:
        return spans.ALONE
    if token[0].isdigit():
        return spans.NUMBER
    case = spans.LOWER_CASE if token.islower() else spans.CAPITALISED
    return case if is_syllable(token) else case | spans.FOREIGN


def _offsets(lengths: np.ndarray) -> np.ndarray:
    return np.append(0, lengths.cumsum())


def _runs(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The ranges from each start, end to end."""
    offsets = _offsets(lengths)
    return np.arange(offsets[-1]) + np.repeat(starts - offsets[:-1], lengths)
