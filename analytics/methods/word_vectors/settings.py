from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    dimensions: int
    window: int
    negative: int  # samples for each pair; 0 for hierarchical softmax
    sample: float  # keywords more frequent than this share are thinned out
    rate: float
    epochs: int
    # A small archive needs more passes, and can afford them: up to ten, to read this many words.
    least_words: int = 0
    # A category starts from the vectors of all news, and so needs only this many passes.
    category_epochs: int | None = None


# Võ (2021) gives the dimensions and the softmax. The rest are gensim's defaults.
THESIS = Settings(dimensions=300, window=5, negative=0, sample=1e-3, rate=0.025, epochs=5)
DEFAULT = Settings(
    dimensions=96,
    window=4,
    negative=4,
    sample=2e-4,
    rate=0.06,
    epochs=2,
    least_words=6_000_000,
    category_epochs=1,
)
PRESETS = {"default": DEFAULT, "thesis": THESIS}
