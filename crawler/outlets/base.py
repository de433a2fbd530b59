"""What the crawler asks of an outlet."""

import re
from typing import ClassVar

from crawler.outlets import addresses


class Outlet:
    name: ClassVar[str] = ""
    default_host: ClassVar[str] = ""
    id_pattern: ClassVar[re.Pattern[str] | None] = None  # searched in the address's path

    def __init__(self, host: str) -> None:
        self.host = host

    def owns(self, url: str) -> bool:
        return addresses.host_of(url) == addresses.bare(self.host)

    def article_id(self, url: str) -> str | None:
        if not self.id_pattern or not self.owns(url):
            return None
        found = self.id_pattern.search(addresses.path_of(url))
        return found[1] if found else None
