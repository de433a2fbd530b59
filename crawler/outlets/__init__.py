"""One module per site: its addresses, and HTML in, fields out. Nothing here fetches."""

from common.hosts import bare
from crawler.outlets.base import Links, Listing, Outlet, Unreadable
from crawler.outlets.dantri import DanTri
from crawler.outlets.other_sites import Generic
from crawler.outlets.thanhnien import ThanhNien
from crawler.outlets.tuoitre import TuoiTre
from crawler.outlets.vietnamnet import VietNamNet
from crawler.outlets.vnexpress import VnExpress

__all__ = ["OUTLETS", "Links", "Listing", "Outlet", "Unreadable", "outlet_for", "parser_for_host"]

OUTLETS: dict[str, type[Outlet]] = {
    "vnexpress": VnExpress,
    "vietnamnet": VietNamNet,
    "tuoitre": TuoiTre,
    "thanhnien": ThanhNien,
    "dantri": DanTri,
    "generic": Generic,
}


def outlet_for(parser: str, host: str) -> Outlet:
    return OUTLETS[parser](host)


def parser_for_host(host: str) -> str:
    shipped = (name for name, outlet in OUTLETS.items() if outlet.default_host == bare(host))
    return next(shipped, "generic")
