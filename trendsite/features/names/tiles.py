"""Draws the 34 provinces as equal tiles, placed as on the map. Tiles have no borders to dispute."""

from bisect import bisect_right
from typing import NamedTuple

from django.utils.translation import gettext as _

from analytics.store.scope import Scope
from trendsite.web.charts.style import Chart
from trendsite.web.links import link

# North to south, and west to east. Five columns leave room for a name on a phone.
LAYOUT = [
    ["Lai Châu", "Lào Cai", "Tuyên Quang", "Cao Bằng", ""],
    ["Điện Biên", "Sơn La", "Phú Thọ", "Thái Nguyên", "Lạng Sơn"],
    ["", "", "Hà Nội", "Bắc Ninh", "Quảng Ninh"],
    ["", "Thanh Hóa", "Ninh Bình", "Hưng Yên", "Hải Phòng"],
    ["", "Nghệ An", "Hà Tĩnh", "", ""],
    ["", "", "Quảng Trị", "Huế", ""],
    ["", "", "", "Đà Nẵng", "Quảng Ngãi"],
    ["", "", "", "", "Gia Lai"],
    ["", "", "", "Đắk Lắk", "Khánh Hòa"],
    ["", "Tây Ninh", "Đồng Nai", "Lâm Đồng", ""],
    ["An Giang", "Đồng Tháp", "TP HCM", "", ""],
    ["Cần Thơ", "Vĩnh Long", "", "", ""],
    ["Cà Mau", "", "", "", ""],
]
# Where each shade begins, as a share of the highest count. Even steps would leave all but the two
# great cities in the palest.
STEPS = (0, 0.05, 0.15, 0.4)


class Tile(NamedTuple):
    province: str
    articles: int
    shade: int  # 0 for no articles
    address: str
    chosen: bool


def shades(counts: dict[str, int]) -> list[int]:
    """Gives the fewest articles of each shade, from the palest."""
    return sorted({max(1, round(step * max(counts.values()))) for step in STEPS})


def tiles(counts: dict[str, int], scope: Scope) -> list[Tile | None]:
    """Lists the cells row by row, with None for an empty one."""
    least = shades(counts)

    def tile(name: str) -> Tile:
        address = link("articles", scope, province=name)
        shade = bisect_right(least, counts[name])
        return Tile(name, counts[name], shade, address, name in scope.provinces)

    return [tile(name) if name else None for row in LAYOUT for name in row]


def chart(counts: dict[str, int], total: int) -> Chart:
    """Holds the title and the download. The page itself draws the tiles, as links."""
    ranked = sorted(counts.items(), key=lambda one: -one[1])
    return Chart(
        name="provinces",
        title=_("Articles about each province"),
        figure={},
        columns=["province", "articles", "out_of"],
        rows=[(province, articles, total) for province, articles in ranked],
    )
