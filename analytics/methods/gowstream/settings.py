"""MStream, MStreamF, the published GOW-Stream and the product's two defaults, as settings."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Settings:
    """The defaults are MStream's."""

    alpha: float = 0.03  # the pull of a new cluster
    beta: float = 0.03  # a feature's mean pseudo-count
    spread: float = 0  # pseudo-counts go as (texts with the feature) ** spread
    size_power: float = 1  # the pull of a large cluster
    sweeps: int = 10  # over each batch: drawn at random, but for the last
    revisit: bool = False  # whether earlier texts are then reassigned too
    memory: int | None = None  # batches, or days, remembered; None for all

    max_edges: int = 0
    min_texts: int = 2  # a frequent subgraph is in this many texts,
    min_share: float = 0  # and in this share of them
    subgraph_weight: float = 1

    merge_above: float | None = None
    centring: float = 0  # see `merging.Linkage`


MSTREAM = Settings()
MSTREAM_F = replace(MSTREAM, memory=1)
PUBLISHED = replace(MSTREAM, max_edges=3, min_share=0.2)

SHORT_TEXTS = Settings(
    beta=0.01,
    spread=0.75,
    sweeps=3,
    revisit=True,
    max_edges=1,
    min_texts=3,
    subgraph_weight=0.5,
    merge_above=0.3,
    centring=1,
)
NEWS = Settings(
    alpha=1e6,
    beta=0.01,
    spread=1,
    size_power=0,
    sweeps=0,
    memory=7,
    max_edges=1,
    subgraph_weight=0.7,
    merge_above=0.2,
    centring=0.3,
)
