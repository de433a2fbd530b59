"""Logistic regression on few features, by Newton's method."""

import numpy as np

NEWTON_STEPS = 8


def fit(examples: np.ndarray, is_yes: np.ndarray, prior: np.ndarray, strength: float) -> np.ndarray:
    """The likeliest weights under a Gaussian around `prior`: few examples change little."""

    def loss(weights: np.ndarray) -> float:
        scores = examples @ weights.astype(np.float32)
        misfit = np.logaddexp(0, np.where(is_yes, -scores, scores)).sum(dtype=np.float64)
        return float(misfit + strength / 2 * ((weights - prior) ** 2).sum())

    weights = prior.copy()
    for _ in range(NEWTON_STEPS):
        chance = 0.5 + 0.5 * np.tanh(examples @ weights.astype(np.float32) / 2)
        gradient = examples.T @ (chance - is_yes) + strength * (weights - prior)
        curvature = (examples.T * (chance * (1 - chance))) @ examples
        step = np.linalg.solve(curvature + strength * np.eye(len(prior)), gradient)
        before = loss(weights)
        while loss(weights - step) > before and np.abs(step).max() > 1e-4:
            step /= 2
        weights -= step
    return weights
