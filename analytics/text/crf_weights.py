"""Reads underthesea's word-segmentation model into arrays, without importing the library.

The model is a linear-chain CRF with two labels: a token begins a word or continues one. Only the
difference between the labels' weights matters, so each feature becomes one number, its vote for
"continues". A feature such as `T[-1,0].lower=hà nội` looks at one to three tokens near the one
being labelled; here it is filed under those tokens, which then vote on their neighbours.
"""

import pickle
import re
import struct
from collections import defaultdict
from functools import cache
from importlib.util import find_spec
from itertools import count, product
from pathlib import Path
from typing import NamedTuple

import numpy as np

from analytics.text import crf
from analytics.text.crf import LONGEST_GRAM, REACH, Weights

_FOLDER = "pipeline/word_tokenize/models/ws_crf_vlsp2013_20230727"
_TEMPLATE = re.compile(r"T\[(-?\d)(?:,(-?\d))?\](?:\.(\w+))?")
_FEATURE = np.dtype([("kind", "<u4"), ("source", "<u4"), ("label", "<u4"), ("weight", "<f8")])
_STATE, _TRANSITION = 0, 1


class Model(NamedTuple):
    syllable_ids: dict[str, int]  # from 1; 0 stands for any that the model does not know
    weights: Weights


@cache
def load() -> Model:
    package = find_spec("underthesea")
    assert package and package.origin
    folder = Path(package.origin).parent / _FOLDER
    votes, transitions = _read_crfsuite((folder / "models.bin").read_bytes())
    dictionary = pickle.loads((folder / "dictionary.bin").read_bytes())  # the package's own file

    ids: dict[str, int] = defaultdict(count(1).__next__)
    rows: dict[int, int] = defaultdict(count(1).__next__)

    def row_of(syllables: list[str], lower: bool) -> int:
        key = int(lower)
        for syllable in syllables:
            key = key << crf.ID_BITS | ids[syllable]
        return rows[key << 2 | len(syllables)]

    known: dict[int, list[int]] = defaultdict(list)
    for entry in dictionary:
        if len(syllables := entry.split(" ")) <= LONGEST_GRAM:
            known[len(syllables)].append(row_of(syllables, lower=True))

    grams = np.zeros((1 + len(rows) + sum(map(len, votes.values())), 2 * REACH + 1))
    shapes = np.zeros((LONGEST_GRAM + 1, 2, 2, 2 * REACH + 1))
    edges = np.zeros((REACH + 1, REACH + 1))
    for template, values in votes.items():
        first, last, kind = _parse(template)
        length, target = last - first + 1, REACH - first
        for before, after in product(range(REACH + 1), repeat=2):
            if before < -first or after < last:
                edges[before, after] += values.get("BOS" if before < -first else "EOS", 0)
        no, yes = values.get("False", 0), values.get("True", 0)
        if kind == "istitle":
            shapes[length, :, :, target] += [[no], [yes]]
        elif kind == "isdigit":
            shapes[length, :, :, target] += [no, yes]
        elif kind == "is_in_dict":
            shapes[length, :, :, target] += no
            grams[known[length], target] += yes - no
        else:
            for value, vote in values.items():
                if len(syllables := value.split(" ")) == length:
                    grams[row_of(syllables, kind == "lower"), target] += vote

    keys, places = crf.hash_table(np.fromiter(rows, np.int64))
    grams = grams[: len(rows) + 1].copy()
    return Model(dict(ids), Weights(keys, places, grams, shapes, edges, transitions))


def _parse(template: str) -> tuple[int, int, str | None]:
    parts = _TEMPLATE.fullmatch(template)
    assert parts, template
    return int(parts[1]), int(parts[2] or parts[1]), parts[3]


def _read_crfsuite(data: bytes) -> tuple[dict[str, dict[str, float]], np.ndarray]:
    """Each template's votes by value, and the weights of going from label to label."""
    features_at, labels_at, names_at = struct.unpack_from("<3I", data, 28)
    assert _read_strings(data, labels_at) == ["B-W", "I-W"]
    (size,) = struct.unpack_from("<I", data, features_at + 8)
    features = np.frombuffer(data, _FEATURE, size, features_at + 12)

    moves = features[features["kind"] == _TRANSITION]
    transitions = np.zeros((2, 2))
    transitions[moves["source"], moves["label"]] = moves["weight"]

    states = features[features["kind"] == _STATE]
    signed = np.where(states["label"] == 1, states["weight"], -states["weight"])
    totals = np.bincount(states["source"], signed).tolist()
    votes: dict[str, dict[str, float]] = defaultdict(dict)
    for name, vote in zip(_read_strings(data, names_at), totals, strict=True):
        template, _, value = name.partition("=")
        votes[template][value] = vote
    return votes, transitions


def _read_strings(data: bytes, start: int) -> list[str]:
    """CRFsuite's string table, in order of id. A record is an id, a size and a C string."""
    size, index_at = struct.unpack_from("<2I", data, start + 16)
    records = np.frombuffer(data, "<u4", size, start + index_at) + start + 8
    return [data[at : data.index(0, at)].decode() for at in records.tolist()]
