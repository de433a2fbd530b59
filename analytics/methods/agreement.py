"""How well one clustering agrees with another, from 0 to 1."""

from collections.abc import Sequence

import numpy as np

Labels = Sequence[int] | Sequence[str] | np.ndarray


def nmi(truth: Labels, found: Labels) -> float:
    """Mutual information over the geometric mean of the two entropies."""
    in_truth, in_found, in_both = _group_sizes(truth, found)
    size = len(in_both)
    entropies = np.log(size / in_truth).mean(), np.log(size / in_found).mean()
    if min(entropies) == 0:
        return float(max(entropies) == 0)
    information = np.log(size * in_both / (in_truth * in_found)).mean()
    return float(information / np.sqrt(entropies[0] * entropies[1]))


def bcubed_f1(truth: Labels, found: Labels, scored: np.ndarray | None = None) -> float:
    """The harmonic mean of mean precision and mean recall, over all items or the `scored`."""
    in_truth, in_found, in_both = _group_sizes(truth, found)
    precision, recall = (
        np.average(in_both / sizes, weights=scored) for sizes in (in_found, in_truth)
    )
    return float(2 * precision * recall / (precision + recall))


def _group_sizes(truth: Labels, found: Labels) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each item, how many share its true group, its found group, and both."""
    true_ids, found_ids = _numbered(truth), _numbered(found)
    both_ids = _numbered(true_ids * len(found_ids) + found_ids)
    in_truth, in_found, in_both = (np.bincount(ids)[ids] for ids in (true_ids, found_ids, both_ids))
    return in_truth, in_found, in_both


def _numbered(labels: Labels) -> np.ndarray:
    return np.unique(np.asarray(labels), return_inverse=True)[1]
