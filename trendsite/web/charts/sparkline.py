"""Draws a small bar chart as SVG, on the server, so that a page of them needs no script."""

from collections.abc import Sequence

from django.utils.html import format_html
from django.utils.safestring import SafeString

WIDTH, HEIGHT = 140, 40
MOST_BARS = 70


def sparkline(counts: Sequence[float | None], recent: int = 1, label: str = "") -> SafeString:
    """Draws the bars, the last `recent` in the accent. None, a gap, breaks the baseline."""
    if len(counts) > MOST_BARS:
        size = -(-len(counts) // MOST_BARS)
        counts, recent = _means(counts, size), -(-recent // size)
    step = WIDTH / max(len(counts), 1)
    width = min(step * 0.72, 12)
    scale = (HEIGHT - 1) / (max((count or 0 for count in counts), default=0) or 1)
    bars = [
        ""
        if count is None
        else f"M{n * step:.1f} {HEIGHT}v-{1 + count * scale:.1f}h{width:.1f}V{HEIGHT}z"
        for n, count in enumerate(counts)
    ]
    split = max(len(bars) - recent, 0)
    return format_html(
        '<svg class="sparkline" viewBox="0 0 {} {}" preserveAspectRatio="none" role="img">'
        '<title>{}</title><path d="{}"/><path class="recent" d="{}"/></svg>',
        WIDTH,
        HEIGHT,
        label,
        "".join(bars[:split]),
        "".join(bars[split:]),
    )


def _means(counts: Sequence[float | None], size: int) -> list[float | None]:
    """Averages runs of `size` days, counted back from the last."""
    runs = [counts[max(end - size, 0) : end] for end in range(len(counts), 0, -size)]
    known = [[count for count in run if count is not None] for run in reversed(runs)]
    return [sum(run) / len(run) if run else None for run in known]
