"""Articles drawn from planted subjects, each with twenty keywords of its own."""

import numpy as np

from analytics.methods import rows
from analytics.methods.topic_tree import vectors

OWN_KEYWORDS = 20


def draw(sizes, seed=0, kinship=2):
    """`sizes` gives the articles of each subject. Subjects 0 and 1 are kin, as are 2 and 3, etc."""
    rng = np.random.default_rng(seed)
    truth = rng.permutation(np.repeat(list(sizes), list(sizes.values())))
    lists = [
        [
            *(1000 + OWN_KEYWORDS * subject + rng.choice(OWN_KEYWORDS, 8, replace=False)),
            *(500 + 5 * (subject // 2) + rng.choice(5, kinship, replace=False)),
            *rng.choice(200, 3, replace=False),
        ]
        for subject in truth
    ]
    held = rows.from_lists(lists)
    return vectors.weigh(held, np.ones(len(held.values))), truth
