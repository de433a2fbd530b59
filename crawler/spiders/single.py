"""Reads the one article at an address that staff have asked about. Stores nothing."""

from typing import TypedDict

from crawler.outlets import Outlet
from crawler.outlets.fields import ArticleFields
from crawler.spiders.base import OutletSpider
from crawler.spiders.errors import Halt, PageError


class Reading(TypedDict):
    title: str
    description: str
    body: str
    section: str
    problem: str


class SingleSpider(OutletSpider):
    name = "single"

    def __init__(self, address: str, outlet: Outlet, found: Reading) -> None:
        super().__init__()
        self.address = address
        self.outlet = outlet
        self.found = found

    async def work(self) -> None:
        try:
            article = await self.read_article(ArticleFields(url=self.address))
        except (PageError, Halt) as error:
            self.found["problem"] = str(error)
            return
        if article:
            self.found["title"], self.found["description"] = article.title, article.description
            self.found["body"], self.found["section"] = article.body, article.section
