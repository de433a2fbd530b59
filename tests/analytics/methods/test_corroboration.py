import numpy as np
from scipy import sparse

from analytics.methods.corroboration import doubtful

LOOSE, TIGHT = [[1, 0], [0.28, 0.96]], [[1, 0], [0.6, 0.8]]
VECTORS = sparse.csr_array([*LOOSE, *LOOSE, *TIGHT, *LOOSE, [1, 0]])
STORIES = np.array([1, 1, 2, 2, 3, 3, 4, 4, 5])
ASKED = np.array([1, 2, 3, 5])


def test_only_a_loose_group_from_one_outlet_is_doubted():
    sources = np.array([7, 7, 7, 8, 7, 7, 7, 7, 7])
    assert doubtful(VECTORS, STORIES, sources, ASKED).tolist() == [1]


def test_nothing_is_doubted_while_there_is_only_one_outlet():
    assert not len(doubtful(VECTORS, STORIES, np.full(9, 7), ASKED))
