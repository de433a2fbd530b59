import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import normalized_mutual_info_score

from analytics.methods.agreement import bcubed_f1, nmi

label_pairs = st.lists(st.tuples(st.integers(-2, 3), st.integers(0, 5)), min_size=1, max_size=30)


@given(label_pairs)
def test_nmi_agrees_with_scikit_learn(pairs):
    truth, found = zip(*pairs, strict=True)
    expected = normalized_mutual_info_score(truth, found, average_method="geometric")
    assert nmi(truth, found) == pytest.approx(expected, abs=1e-9)


def test_bcubed_of_a_worked_example():
    precision = (1 + 1 + 1 / 3 + 2 / 3 + 2 / 3) / 5
    recall = (2 / 3 + 2 / 3 + 1 / 3 + 1 + 1) / 5
    expected = 2 * precision * recall / (precision + recall)
    assert bcubed_f1(list("aaabb"), [1, 1, 2, 2, 2]) == pytest.approx(expected)


def test_unscored_items_still_spoil_the_groups_of_scored_ones():
    scored = np.array([True, True, False, False])
    assert bcubed_f1(list("aabb"), [1, 1, 1, 1], scored) == pytest.approx(2 * 0.5 / 1.5)
