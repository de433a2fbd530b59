import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from analytics.methods import rows


@given(st.lists(st.tuples(st.lists(st.integers(0, 99)), st.integers(0, 7))), st.integers(0, 8))
def test_a_mask_keeps_its_rows_whether_few_or_many(marked, bar):
    mask = np.array([mark < bar for _, mark in marked], bool)
    kept = rows.from_lists([row for row, _ in marked]).where(mask)
    assert [kept.row(n).tolist() for n in range(kept.size)] == [r for r, m in marked if m < bar]
