import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from analytics.methods.keywords import codes

CODES = st.lists(st.integers(0, 2**64 - 1)).map(lambda values: np.array(values, np.uint64))


@given(st.lists(st.text(max_size=5), min_size=1, max_size=6))
def test_a_phrases_code_follows_from_its_words(words):
    code = np.array([codes.code_of(word) for word in words], np.uint64)
    shift = np.array([codes.shift_of(word) for word in words], np.uint64)
    start = np.arange(len(words))
    joined = codes.of_spans(code, shift, start, np.full(len(words), len(words)))
    assert joined.tolist() == [codes.code_of("".join(words[n:])) for n in start]


@given(CODES, CODES)
def test_among_is_isin(some, others):
    table, asked = np.unique(some), np.concatenate([some[::2], others, some + np.uint64(1)])
    assert codes.among(asked, table).tolist() == np.isin(asked, table).tolist()
