"""What Tuổi Trẻ and Thanh Niên share, being published with the same system."""

import re
from datetime import date
from typing import ClassVar

from crawler.outlets.base import Layout, Listing, Outlet

SITEMAP_DAYS = re.compile(r"-(\d{4})-(\d\d?)(?:-(\d\d?)-(\d\d?))?\.\w+$")


class SharedCms(Outlet):
    sitemap_index: ClassVar[str]
    layout = Layout(
        title="h1",
        lead=".detail-sapo",
        body="div.detail-content",
        not_body="[type^=Related], [type=Photo], [type=VideoStream], [type=LayoutAlbum], "
        "[type=Vote], .PhotoCMS_Caption, .PhotoCMS_Author, .VideoCMS_Caption, .caption, "
        ".readmore-body-box, .detail__related",
        tags=".detail-tab a",
        section=".detail-cate a",
        date="[data-role=publishdate]",
    )

    def day_listings(self, day: date) -> list[Listing]:
        return [Listing(self.address(self.sitemap_index))]

    def may_hold(self, url: str, day: date) -> bool:
        found = SITEMAP_DAYS.search(url)
        if not found or (int(found[1]), int(found[2])) != (day.year, day.month):
            return False
        return not found[3] or int(found[3]) <= day.day <= int(found[4])
