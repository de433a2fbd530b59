"""Draws a map of topics on which each tile's area is its articles.

It does not zoom. A tile leads to its topic's page, since only a list can hold headlines.
"""

from dataclasses import dataclass

from trendsite.web import wording
from trendsite.web.charts import style

# Pale enough to write on. They are in topics.css.
TINTS = {colour: colour.replace("series", "tint") for colour in style.SERIES}
HEIGHT = 820  # pixels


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
    parents = {tile.parent for tile in tiles}
    # static/js/chart-tiles.js shows as much of these as each tile can hold.
    texts = [
        (style.label(t.text), wording.article_count(t.articles), style.label(t.headline))
        for t in tiles
    ]
    trace = {
        "type": "treemap",
        "ids": [str(tile.id) for tile in tiles],
        "parents": [str(tile.parent or "") for tile in tiles],
        "labels": [name for name, *_rest in texts],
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
        "meta": {"links": [tile.address for tile in tiles], "texts": texts},
    }
    return style.figure([trace], height=HEIGHT, margin={"l": 0, "r": 0, "t": 0, "b": 0})
