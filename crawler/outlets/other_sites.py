"""The generic parser, for any other site. Its feeds are those that an admin gave the source."""

from common.hosts import bare
from crawler.outlets import addresses
from crawler.outlets.base import Outlet, gettext_noop


class Generic(Outlet):
    terms = (gettext_noop("Read this site's terms of use before you collect from it."),)

    def owns(self, url: str) -> bool:
        return f".{addresses.host_of(url)}".endswith(f".{bare(self.host)}")

    def is_article_address(self, url: str) -> bool:
        return self.owns(url) and addresses.looks_like_article(url)
