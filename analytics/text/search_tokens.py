"""Text as the search index holds it: each syllable's bare letters, `_`, then its accents.

`bão` is `bao_x` and `bao` is `bao_`, so a query without accents finds both by prefix.
"""

import re
import unicodedata
from functools import lru_cache

from analytics.text.spelling import fold

LONGEST = 40  # letters kept of a token; PostgreSQL refuses very long ones

# Letters part from digits, so that "covid" finds "COVID-19". A decimal or 1.000 is one token.
_TOKEN = re.compile(r"tp(?=hcm)|[^\W\d_]+|\d+(?:[.,]\d+)*")
_ACCENT = re.compile("[\u0300-\u036f]")
_PUNCTUATION = '.,:!?()"“”…'
_STROKE = "\u0335"
_ACCENT_KEYS = str.maketrans("\u0301\u0300\u0309\u0303\u0323\u0302\u0306\u031b\u0335", "sfrxjabwd")
_POINTS = str.maketrans(".,", "··")  # neither database splits a token at a non-ASCII mark


def tokens(text: str) -> list[str]:
    """The text's tokens, in order.

    >>> tokens("Bão số 13, TP.HCM")
    ['bao_x', 'so_as', '13_', 'tp_', 'hcm_']
    """
    return " ".join(map(_piece_tokens, text.split())).split()


def bare(token: str) -> str:
    """The token without its accents."""
    return token[: token.index("_") + 1]


@lru_cache(maxsize=100_000)
def _piece_tokens(piece: str) -> str:
    # Folding is slow, and most new pieces are known words with punctuation.
    if (word := piece.strip(_PUNCTUATION)) != piece:
        return _piece_tokens(word)
    return " ".join(_token(word[:LONGEST]) for word in _TOKEN.findall(fold(piece)))


@lru_cache(maxsize=50_000)
def _token(word: str) -> str:
    apart = unicodedata.normalize("NFD", word).replace("đ", "d" + _STROKE)
    accents = "".join(_ACCENT.findall(apart)).translate(_ACCENT_KEYS)
    return f"{_ACCENT.sub('', apart).translate(_POINTS)}_{accents}"
