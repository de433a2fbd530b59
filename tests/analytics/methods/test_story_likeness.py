import numpy as np
import pytest
from scipy import sparse

from analytics.methods import story_likeness

VECTORS = sparse.csr_array(
    [[1, 0, 0], [0.6, 0.8, 0], [0, 1, 0], [0, 0.6, 0.8], [0, 0.6, 0.8], [0, 0, 1]]
)
STORIES = np.array([7, 7, 7, -1, -1, 9])


def test_only_stories_large_enough_have_a_centre_and_kin():
    centres = story_likeness.centres(VECTORS, STORIES, least_size=2)
    cosine = 0.6 * 1.8 / np.hypot(1.6, 1.8)
    assert story_likeness.kin(centres, np.array([7, 9]), 0.4, 3) == [(7, -1, pytest.approx(cosine))]
    assert story_likeness.kin(centres, np.array([7]), 0.5, 3) == []


def test_the_nearest_story_must_be_near_enough():
    centres = story_likeness.centres(VECTORS, STORIES, least_size=2)
    assert story_likeness.nearest(VECTORS[[0, 5]], centres, 0.7).tolist() == [0, -1]
