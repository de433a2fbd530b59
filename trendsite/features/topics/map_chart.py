"""Draws a zoomable map on which each tile's area is its articles."""

from dataclasses import dataclass

from trendsite.web import wording
from trendsite.web.charts import style

# Pale enough to write on. They are in topics.css.
TINTS = {colour: colour.replace("series", "tint") for colour in style.SERIES}
PLAIN = "var(--wash)"


@dataclass(frozen=True)
class Tile:
    key: str
    parent: str  # empty for the whole map
    text: str
    articles: int  # with those of the tiles inside it
    colour: str
    address: str | None = None  # followed on a click, instead of zooming
    width: int = 0  # of its text, in letters; 0 for a heading on one line


def topic_map_figure(tiles: list[Tile]) -> style.Figure:
    counts = {n: wording.article_count(n) for n in {tile.articles for tile in tiles}} | {1: ""}
    trace = {
        "type": "treemap",
        "ids": [tile.key for tile in tiles],
        "parents": [tile.parent for tile in tiles],
        "labels": [_label(tile) for tile in tiles],
        "values": [tile.articles for tile in tiles],
        "hovertext": [counts[tile.articles] for tile in tiles],
        "hoverinfo": "label+text",
        "branchvalues": "total",
        "maxdepth": 3,
        "sort": False,
        "tiling": {"pad": 1},
        "textfont": {"size": 14, "color": style.INK},
        "marker": {
            "colors": [tile.colour for tile in tiles],
            "line": {"color": style.PAPER, "width": 1},
            "pad": {"t": 28, "l": 3, "r": 3, "b": 3},
        },
        "pathbar": {"thickness": 26, "textfont": {"size": 14, "color": style.INK}},
        "meta": {"links": [tile.address for tile in tiles]},
    }
    margin = {"l": 0, "r": 0, "t": 28, "b": 0}
    return style.figure([trace], height=720, margin=margin, meta={"narrow": {"height": 1100}})


def _label(tile: Tile) -> str:
    text = "<br>".join(style.label(line, tile.width, lines=8) for line in tile.text.split("\n"))
    return text if tile.width else f"<b>{text}</b>"
