"""Works through a back-fill's days for a few minutes."""

from collections import defaultdict
from datetime import date
from time import monotonic

from asgiref.sync import sync_to_async

from common import clock
from crawler.models import Article, Backfill, CollectedDay
from crawler.outlets import Links, Listing
from crawler.outlets.fields import ArticleFields
from crawler.spiders.collecting import CollectingSpider, GiveWay
from crawler.spiders.errors import Gone, Halt, PageError
from crawler.spiders.feeds import Poll, essential, feeds_of, has_just_broken

TURN_SECONDS = 150
MAX_PAGES_PER_LISTING = 100


class ArchiveSpider(CollectingSpider):
    name = "archive"

    async def collect(self) -> None:
        assert self.run.backfill
        self.backfill = self.run.backfill
        self.pages: dict[str, Links] = {}
        self.feed_links: dict[date | None, list[ArticleFields]] = defaultdict(list)
        turn_ends = monotonic() + TURN_SECONDS
        for place, day in enumerate(map(date.fromisoformat, list(self.backfill.days_left))):
            await self.stop_if_called_off()
            if place and monotonic() > turn_ends:
                raise GiveWay
            try:
                finished = await self.collect_day(day)
            except Halt:
                await self.set_aside(day, finished=False)
                raise
            await self.set_aside(day, finished=finished)

    async def set_aside(self, day: date, *, finished: bool) -> None:
        """A day that failed goes to the end of the line, where it holds up no other."""
        left = self.backfill.days_left
        left.remove(day.isoformat())
        if not finished:
            left.append(day.isoformat())
            self.incomplete = True
        await Backfill.objects.filter(id=self.backfill.id).aupdate(days_left=left)

    async def collect_day(self, day: date) -> bool:
        """Whether the day needs no other attempt."""
        if not self.source.feeds_only and (listings := self.outlet.archive(day)):
            links, reached = await self.from_archive(day, listings), True
        else:
            links, reached = await self.from_feeds(day)
        finished = await self.take(links) and self.listed_whole
        # An archive that changed its markup, or ignores the date, must not pass for a quiet day.
        has_articles = await Article.objects.filter(source=self.source, day=day).aexists()
        if finished and reached and links and has_articles:
            await sync_to_async(CollectedDay.add)(self.source, [day])
        return finished

    async def from_archive(self, day: date, listings: list[Listing]) -> list[ArticleFields]:
        links: dict[str, ArticleFields] = {}
        read: set[str] = set()
        self.listed_whole = True

        async def follow(listing: Listing) -> None:
            urls = [listing.url]
            for url in urls:
                if len(urls) > MAX_PAGES_PER_LISTING:
                    return self.miss(PageError(f"{listing.url} has too many pages"))
                if page := await self.page(Listing(url, listing.section)):
                    read.add(url)
                    links.update((link.url, link) for link in page.articles)
                    urls += (u for u in page.more if u not in urls and self.outlet.may_hold(u, day))
            return None

        await self.each(listings, follow)
        if not read:
            self.miss(PageError(f"The archive of {day} was not found at {listings[0].url}"))
        # Sitemaps serve several days in a row; a day's own pages are of no more use.
        self.pages = {url: page for url, page in self.pages.items() if url in read}
        return [link for link in links.values() if _day_of(link) in (day, None)]

    async def from_feeds(self, day: date) -> tuple[list[ArticleFields], bool]:
        """The day's items, and whether the feeds go back far enough to hold all of them."""
        if not self.feed_links:
            await self.read_feeds()
        return self.feed_links[day], self.reach <= clock.start_of(day)

    async def read_feeds(self) -> None:
        self.listed_whole, polls = True, []
        for feed in await sync_to_async(feeds_of)(self.source, self.outlet):
            # A feed that has long been broken is reported by polls, and must not fail every day.
            needed = not feed.error or has_just_broken(feed)
            if page := await self.page(Listing(feed.url, feed.section), needed=needed):
                polls.append(Poll(feed, page.articles))
        if not polls:
            raise Halt(self.run.error or "The source has no working feeds", refused=False)
        self.reach = max((poll.reach for poll in essential(polls)), default=self.run.started)
        for link in (link for poll in polls for link in poll.links):
            self.feed_links[_day_of(link)].append(link)

    async def page(self, listing: Listing, *, needed: bool = True) -> Links | None:
        if listing.url not in self.pages:
            try:
                with self.watching_for_outage():
                    response = await self.fetch(listing.url)
                self.pages[listing.url] = self.links_in(response, listing)
            except Gone:
                return None
            except PageError as error:
                if needed:
                    self.miss(error)
                self.halt_if_down()
        return self.pages.get(listing.url)

    def miss(self, error: PageError) -> None:
        self.note(error)
        self.listed_whole = False


def _day_of(link: ArticleFields) -> date | None:
    return link.published and clock.day_of(link.published)
