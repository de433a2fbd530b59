"""Draws a map of topics on which each tile's area is its articles.

It does not zoom. A tile leads to its topic's page, since only a list can hold headlines.
"""

from dataclasses import dataclass

from trendsite.web import wording
from trendsite.web.charts import style

# Pale enough to write on. They are in topics.css.
TINTS = {colour: colour.replace("series", "tint") for colour in style.SERIES}
WIDTH, HEIGHT = 1150, 820  # pixels; the width is that of a usual screen
LETTER, LINE = 8.5, 16  # the pixels allowed for each, since a tile is seldom square
ROOM_FOR_COUNT, ROOM_FOR_HEADLINE = 120, 200  # a tile's side


@dataclass(frozen=True)
class Tile:
    id: int
    parent: int | None
    text: str
    headline: str
    articles: int  # with those of the tiles inside it
    colour: str
    address: str


def topic_map_figure(tiles: list[Tile]) -> style.Figure:
    parents, total = {t.parent for t in tiles}, sum(t.articles for t in tiles if not t.parent)
    trace = {
        "type": "treemap",
        "ids": [str(tile.id) for tile in tiles],
        "parents": [str(tile.parent or "") for tile in tiles],
        "labels": [_label(tile, tile.articles / total, tile.id in parents) for tile in tiles],
        "values": [tile.articles for tile in tiles],
        "hovertext": [
            f"{style.label(t.text, 44)}<br>{wording.article_count(t.articles)}" for t in tiles
        ],
        "hoverinfo": "text",
        "branchvalues": "total",
        "sort": False,
        "tiling": {"pad": 2},
        "textfont": {"size": 13, "color": style.INK},
        "marker": {
            "colors": [style.PAPER if t.id in parents else TINTS[t.colour] for t in tiles],
            "line": {"color": style.PAPER, "width": 1},
            "pad": {"t": 22, "l": 1, "r": 1, "b": 1},
        },
        "pathbar": {"visible": False},
        "meta": {"links": [tile.address for tile in tiles]},
    }
    return style.figure([trace], height=HEIGHT, margin={"l": 0, "r": 0, "t": 0, "b": 0})


def _label(tile: Tile, share: float, is_heading: bool) -> str:
    """Wraps and cuts a name to about its tile's size, since Plotly hides one that overflows."""
    side = (share * WIDTH * HEIGHT) ** 0.5
    letters = max(int(side / LETTER), 2, *(len(word) + 1 for word in tile.text.split()))
    if is_heading:
        return f"<b>{style.label(tile.text, letters + 2, lines=1)}</b>"
    lines = [style.label(tile.text, letters, lines=min(max(int(0.7 * side / LINE), 2), 4))]
    if side >= ROOM_FOR_COUNT:
        lines.append(wording.article_count(tile.articles))
    if side >= ROOM_FOR_HEADLINE:
        lines += ["", style.label(tile.headline, letters, lines=4)]
    return "<br>".join(lines)
