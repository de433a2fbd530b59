from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    dimensions: int
    sample: float  # keywords more frequent than this share are thinned out
    rate: float
    epochs: int
    # Few words need more passes, and can afford them: up to MOST_EPOCHS, to read this many.
    least_words: int = 0
    # A category starts from the vectors of all news, and so needs only this many passes.
    category_epochs: int | None = None


# Võ (2021) gives the dimensions and the softmax. The rest are gensim's defaults.
PUBLISHED = Settings(dimensions=300, sample=1e-3, rate=0.025, epochs=5)
DEFAULT = Settings(
    dimensions=128,
    sample=1e-4,
    rate=0.035,
    epochs=3,
    least_words=2_000_000,
    category_epochs=1,
)
PRESETS = {"default": DEFAULT, "thesis": PUBLISHED}
