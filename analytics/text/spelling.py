"""One spelling for articles and queries: `normalise` cleans text, `fold` makes its key."""

import html
import re
import unicodedata
from functools import lru_cache

_ENTITY = re.compile(r"&(?:amp;){0,3}(#?\w{1,30};)")
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069"
    "\ud800-\udfff\ufe00-\ufe0f\ufeff]"
)
# Most of what is cleaned is a single syllable, which these characters leave as it is.
_PLAIN_PIECE = re.compile("[!-%'-~À-ÏÑ-ïñ-ưẠ-ỹ“”]*")
_HEAP_OF_MARKS = re.compile(r"([^\w\s]{30})[^\w\s]+")

_ACUTE = "\u0301"
_TONE = re.compile("[\u0300\u0301\u0303\u0309\u0323]")
_SYLLABLE = re.compile(
    "(ngh?|[cgknpt]h|tr|qu(?=[aăâeêioôơy])|gi(?=[aăâeêoôơuư])|[bcdđghklmnprstvx]|)"
    "([aăâeêioôơuưy]{1,3})"
    "(ch|ng|nh|[ckmnpt]|)",
    re.IGNORECASE,
)
_LETTERS = re.compile(r"[^\W\d_]+")
_Y_TO_I = str.maketrans("yỳýỷỹỵ", "iìíỉĩị")
_I_TO_Y = str.maketrans("iìíỉĩị", "yỳýỷỹỵ")

_MARKS = str.maketrans("‘’`´“”‐‑‒–—−", "''''\"\"------")
_DAY_AND_MONTH = re.compile(
    r"(?<![\w.,/-])0?([1-9]|[12]\d|3[01])([./-])0?([1-9]|1[0-2])(?:\2(\d{4}))?(?![.,/-]?\w)"
)
_BEFORE_NUMBER = re.compile(r"(?:(?<=[^\W\d_])-|(?<=\b[^\W\d_])\.)(?=\d)")
_SEPARATOR = re.compile(r"(?<!\d)-|-(?!\d)|(?<=[^\W\d_])\.(?![\w.])|(?:(?<=\btp)|(?<=\b[hpq]))\.")
_HO_CHI_MINH_CITY = re.compile(r"\btp hcm\b")


def normalise(text: str) -> str:
    """Composes accents, drops entities and invisible marks, tidies spaces. Case and lines stay."""
    if _PLAIN_PIECE.fullmatch(text):
        return text
    text = _INVISIBLE.sub("", _ENTITY.sub(lambda entity: html.unescape(f"&{entity[1]}"), text))
    if not unicodedata.is_normalized("NFC", text):
        # Composing takes quadratic time in a run of combining marks.
        text = unicodedata.normalize("NFC", _HEAP_OF_MARKS.sub(r"\1", text))
    text = text.replace("Ð", "Đ").replace("ð", "đ")  # Icelandic eth, which looks the same
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.splitlines())))


def fold(text: str) -> str:
    """The lower-case key under which spellings meet. It is for comparing, not for showing.

    >>> fold("Hoà Bình"), fold("tỷ"), fold("TP. HCM"), fold("U.23"), fold("02-9")
    ('hòa bình', 'tỉ', 'tphcm', 'u23', '2/9')
    """
    if (lower := text.lower()).isalpha() and _PLAIN_PIECE.fullmatch(text):
        return _fold_letters(lower)  # most texts are one syllable
    pieces = map(_fold_piece, normalise(text).lower().split())
    return _HO_CHI_MINH_CITY.sub("tphcm", " ".join(filter(None, pieces)))


def is_syllable(text: str) -> bool:
    """Whether this has the form of one Vietnamese syllable."""
    return _SYLLABLE.fullmatch(_without_tones(text)[0]) is not None


def place_tone(syllable: str, *, on_glide: bool) -> str:
    """Put the tone mark in its place: `hòa` with `on_glide`, else `hoà`. Other text is kept."""
    if syllable.isascii() or len(syllable) > len("nghiêng"):
        return syllable
    bare, tones = _without_tones(syllable)
    parts = _SYLLABLE.fullmatch(bare)
    if len(tones) != 1 or not parts:
        return syllable
    vowels = parts[2].lower()
    if shaped := [place for place, vowel in enumerate(vowels) if vowel in "ăâêôơư"]:
        place = shaped[-1]
    elif parts[3] or (vowels in ("oa", "oe", "uy") and not on_glide):
        place = len(vowels) - 1
    else:
        place = max(len(vowels) - 2, 0)
    after = parts.start(2) + place + 1
    return unicodedata.normalize("NFC", bare[:after] + tones[0] + bare[after:])


def _without_tones(text: str) -> tuple[str, list[str]]:
    decomposed = unicodedata.normalize("NFD", text)
    return unicodedata.normalize("NFC", _TONE.sub("", decomposed)), _TONE.findall(decomposed)


@lru_cache(maxsize=50_000)
def _fold_piece(piece: str) -> str:
    if piece.isalpha():
        return _fold_letters(piece)
    piece = _DAY_AND_MONTH.sub(
        lambda day: "/".join(filter(None, day.group(1, 3, 4))), piece.translate(_MARKS)
    )
    piece = " ".join(_SEPARATOR.sub(" ", _BEFORE_NUMBER.sub("", piece)).split())
    return _LETTERS.sub(lambda letters: _fold_letters(letters[0]), piece)


def _fold_letters(letters: str) -> str:
    return _fold_syllable(letters) if len(letters) <= len("nghiêng") else letters


@lru_cache(maxsize=50_000)
def _fold_syllable(syllable: str) -> str:
    syllable = place_tone(syllable, on_glide=True)
    if len(syllable) == 2 and syllable[0] in "hklmstv":
        return syllable.translate(_Y_TO_I)
    if len(syllable) == 3 and syllable.startswith("qu"):
        return syllable.translate(_I_TO_Y)
    if syllable.endswith("k"):  # highland names, where the acute is optional: Đắk Lắk, Đăk Lăk
        bare, tones = _without_tones(syllable)
        return bare if tones == [_ACUTE] else syllable
    return syllable
