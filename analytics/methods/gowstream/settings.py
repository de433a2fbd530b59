"""MStream, MStreamF, the published GOW-Stream and the product's two defaults, as settings."""

from dataclasses import dataclass, replace
from typing import NamedTuple


class Linkage(NamedTuple):
    """When two clusters merge. `merging` gives the formula."""

    threshold: float
    broad_at: float  # in texts: 0 compares centroids, infinity is average linkage
    floor: float  # the least that a mean vector's length counts as
    fading: float  # what is left of their similarity for each day between them


@dataclass(frozen=True)
class Settings:
    """The method's settings, by default MStream's. A period is a day, or without dates a batch."""

    memory: int = 16  # periods before the batch that are not yet forgotten

    max_edges: int = 0  # of a subgraph
    min_texts: int = 2  # a frequent subgraph is in this many texts,
    min_share: float = 0  # and in this share of them
    subgraph_weight: float = 1  # against a word
    max_share: float = 1  # a feature in more of the clusters than this is dropped

    sweeps: int = 10  # of the mixture: drawn at random, but for the last
    alpha: float = 0.03  # the pull of a new cluster
    beta: float = 0.03  # a feature's mean pseudo-count
    spread: bool = False  # whether pseudo-counts follow the number of clusters with the feature
    fading: float = 1  # what is left of a text's pull for each period away
    least_shared: float = 0  # how much of a text a cluster must hold for the text to join it
    strictness: float = 0  # the log odds per word by which a cluster must beat an empty one

    linkage: Linkage | None = None
    burst_weight: float = 0  # how much a name's sudden rise adds to its idf
    relink_within: float | None = None  # periods from the batch in which a story can still split
    revisit: bool = False  # whether the mixture ends by reassigning every remembered text
    least_chance: float | None = None  # of being one event, below which dated texts are parted


MSTREAM = Settings()
MSTREAM_F = replace(MSTREAM, memory=1)
PUBLISHED = replace(MSTREAM, max_edges=3, min_share=0.2)

SHORT_TEXTS = Settings(
    max_edges=1,
    min_texts=3,
    subgraph_weight=0.5,
    sweeps=2,
    alpha=0.3,
    beta=0.05,
    spread=True,
    fading=0.3,
    linkage=Linkage(threshold=0.25, broad_at=0, floor=0, fading=1),
    revisit=True,
)
NEWS = Settings(
    memory=7,
    max_edges=1,
    subgraph_weight=0.7,
    max_share=0.04,
    sweeps=1,
    beta=0.01,
    spread=True,
    fading=0.5,
    least_shared=0.33,
    strictness=0.55,
    linkage=Linkage(threshold=0.235, broad_at=50, floor=0.6, fading=0.9),
    burst_weight=7,
    relink_within=3,
    least_chance=0.85,
)

NAMED = {
    "news": NEWS,
    "short-texts": SHORT_TEXTS,
    "published": PUBLISHED,
    "mstream": MSTREAM,
    "mstream-f": MSTREAM_F,
}
