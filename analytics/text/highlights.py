"""Where a search's words and phrases stand in a text."""

import re
from collections.abc import Iterable, Sequence

from analytics.text.search_tokens import tokens

Phrase = Sequence[tuple[str, bool]]  # tokens, and whether any accents will do
Marked = list[tuple[str, bool]]  # the whole text in parts, and whether each is a match

_PIECE = re.compile(r"\w(?:\S*[\w\u0300-\u036f])?")  # between spaces, without outer punctuation


def marked(text: str, phrases: Iterable[Phrase]) -> Marked:
    parts, done = [], 0
    for start, end in _spans(text, phrases):
        parts += [(text[done:start], False), (text[start:end], True)]
        done = end
    return [part for part in (*parts, (text[done:], False)) if part[0]]


def snippet(text: str, phrases: Iterable[Phrase], length: int) -> str:
    """At most `length` characters around the first match, cut between words. Empty without one."""
    spans = _spans(text, phrases)
    if not spans:
        return ""
    start = max(spans[0][0] - length // 3, 0)
    before, after = start > 0, start + length < len(text)
    words = text[start : start + length].split()
    return "…" * before + " ".join(words[before : len(words) - after] or words) + "…" * after


def _spans(text: str, phrases: Iterable[Phrase]) -> list[tuple[int, int]]:
    """The matches' starts and ends, in order. Matches that touch are joined."""
    found = [(token, piece) for piece in _PIECE.finditer(text) for token in tokens(piece[0])]
    hits = sorted(
        (found[at][1].start(), found[at + len(phrase) - 1][1].end())
        for phrase in phrases
        for at in range(len(found) - len(phrase) + 1)
        if found[at][0].startswith(phrase[0][0])
        and all(
            token.startswith(wanted) if any_accents else token == wanted
            for (wanted, any_accents), (token, _) in zip(
                phrase, found[at : at + len(phrase)], strict=True
            )
        )
    )
    spans: list[tuple[int, int]] = []
    for start, end in hits:
        if spans and not text[spans[-1][1] : start].strip():
            start, earlier_end = spans.pop()
            end = max(end, earlier_end)
        spans.append((start, end))
    return spans
