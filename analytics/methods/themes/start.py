"""Where LDA starts: the words of spherical k-means clusters.

From a random start, many topics end up holding two subjects, and learning never parts them.
K-means has the same fault, so it begins with too many clusters and joins the closest.
"""

import numpy as np
from scipy.sparse import csr_array

ROUNDS = 4  # before joining, and again after
MOST_CLUSTERED = 50_000


def first_guess(documents: csr_array, topics: int, seed: int) -> np.ndarray:
    """The starting weights, words × topics, in the documents' own counts."""
    random = np.random.default_rng(seed)
    everything = _tfidf(documents)
    vectors = everything[random.permutation(documents.shape[0])[:MOST_CLUSTERED]]
    founders = vectors[np.arange(2 * topics) % vectors.shape[0]]
    centres = vectors.T @ (vectors @ founders.T.toarray()) ** 2
    centres = _refined(vectors, _joined(_refined(vectors, centres), topics))
    return (documents.T @ _members(everything, centres)).toarray()


def _refined(vectors: csr_array, centres: np.ndarray) -> np.ndarray:
    for _ in range(ROUNDS):
        centres = (_members(vectors, centres).T.tocsr() @ vectors).T.toarray(order="C")
    return centres


def _members(vectors: csr_array, centres: np.ndarray) -> csr_array:
    lengths = np.sqrt(np.einsum("jk,jk->k", centres, centres)) + np.float32(1e-9)
    nearest = (vectors @ centres / lengths).argmax(axis=1)
    size = len(nearest)
    entries = np.ones(size, np.float32), nearest, np.arange(size + 1)
    return csr_array(entries, (size, centres.shape[1]))


def _joined(centres: np.ndarray, wanted: int) -> np.ndarray:
    """Joins the closest centres. Each is its members' sum, so its length is its objective."""
    products = (centres.T @ centres).astype(float)
    parts = np.eye(len(products), dtype=np.float32)
    while len(products) > wanted:
        squares = products.diagonal()
        together = np.sqrt(np.add.outer(squares, squares) + 2 * products)
        loss = np.add.outer(np.sqrt(squares), np.sqrt(squares)) - together
        np.fill_diagonal(loss, np.inf)
        kept, gone = np.unravel_index(loss.argmin(), loss.shape)
        products[kept] += products[gone]
        products[:, kept] += products[:, gone]
        parts[:, kept] += parts[:, gone]
        products = np.delete(np.delete(products, gone, 0), gone, 1)
        parts = np.delete(parts, gone, 1)
    return centres @ parts


def _tfidf(documents: csr_array) -> csr_array:
    """The documents as TF-IDF rows of unit length."""
    size, words = documents.shape[0], documents.indices
    data = np.sqrt(documents.data) * np.log((size + 1) / np.bincount(words)[words])
    owners = np.repeat(np.arange(size), np.diff(documents.indptr))
    data /= np.sqrt(np.bincount(owners, data**2))[owners]
    return csr_array((data.astype(np.float32), words, documents.indptr), documents.shape)
