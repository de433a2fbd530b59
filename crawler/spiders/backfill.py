"""Works through a back-fill's days for a few minutes."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date
from time import monotonic

from asgiref.sync import sync_to_async
from django.utils.translation import gettext_noop as _

from common import clock
from common.problems import Problem
from crawler import losses
from crawler.models import Article, Backfill, CollectedDay
from crawler.outlets import Links, Listing
from crawler.outlets.fields import ArticleFields
from crawler.spiders import answers
from crawler.spiders.collecting import CollectingSpider, GiveWay
from crawler.spiders.errors import Gone, Halt, PageError
from crawler.spiders.feeds import Poll, essential, feeds_of
from crawler.spiders.records import PATIENCE

TURN_SECONDS = 150
MAX_PAGES_PER_LISTING = 100


@dataclass
class DayList:
    """What one way of listing a day gave."""

    links: list[ArticleFields] = field(default_factory=list)
    errors: list[PageError] = field(default_factory=list)
    reaches_the_day: bool = True


class BackfillSpider(CollectingSpider):
    name = "backfill"

    async def collect(self) -> None:
        assert self.run.backfill
        self.backfill = self.run.backfill
        self.pages: dict[str, tuple[Links, PageError | None]] = {}
        self.feed_errors: list[PageError] = []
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
        """Takes a day off the list. One that failed goes to the end, so it holds up no other."""
        left = self.backfill.days_left
        left.remove(day.isoformat())
        if not finished:
            left.append(day.isoformat())
            self.incomplete = True
        await Backfill.objects.filter(id=self.backfill.id).aupdate(days_left=left)

    async def collect_day(self, day: date) -> bool:
        """Collects one day, and says whether it needs no other attempt."""
        if self.source.feeds_only or not self.outlet.day_listings(day):
            found = await self.from_feeds(day)
            await self.take(found.links, day)
        else:
            found = await self.take_listed(day)
        for error in found.errors:
            self.note(error.problem)
        # Listings that have been gone for days are given up, and the day is judged without them.
        given_up = self.backfill.created < clock.now() - PATIENCE and all(
            isinstance(error, Gone) for error in found.errors
        )
        tolerated = losses.TOLERATED * len(self.outlet.day_listings(day)) if given_up else 0
        listed = found.links and found.reaches_the_day and len(found.errors) <= tolerated
        # An archive that changed its markup must not pass for a quiet day.
        has_articles = await Article.objects.filter(source=self.source, day=day).aexists()
        is_short = day in await sync_to_async(losses.short_days)(self.source)
        if listed and (has_articles or is_short):
            await sync_to_async(CollectedDay.add)(self.source, [day])

        if is_short:
            await sync_to_async(losses.review_days)(self.source)
            self.note(Problem(_("Too many articles of %(day)s are not stored whole"), day=day))
            return False
        return given_up or not found.errors

    async def take_listed(self, day: date) -> DayList:
        """Collects a day from the outlet's two ways of listing it. One that is whole is enough."""
        self.read_today: set[str] = set()
        first = await self.from_listings(day, self.outlet.day_listings(day))
        second = await self.from_listings(day, self.outlet.second_day_listings(day), optional=True)
        # Sitemaps serve several days in a row; a day's own pages are of no more use.
        self.pages = {url: page for url, page in self.pages.items() if url in self.read_today}
        await self.take(first.links + second.links, day)
        if await sync_to_async(self.ignores_the_date)(first.links, day):
            code = _("The archive of %(day)s lists the articles of other days")
            first.errors.append(Gone(Problem(code, day=day)))
        whole = (found for found in (first, second) if found.links and not found.errors)
        return next(whole, DayList(first.links, first.errors + second.errors))

    async def from_listings(
        self, day: date, listings: list[Listing], *, optional: bool = False
    ) -> DayList:
        found = DayList()

        async def follow(listing: Listing) -> None:
            urls, links = [listing.url], []
            for url in urls:
                if len(urls) > MAX_PAGES_PER_LISTING:
                    code = _("%(url)s has too many pages")
                    return found.errors.append(PageError(Problem(code, url=listing.url)))
                self.read_today.add(url)
                page, error = await self.page(Listing(url, listing.section))
                if error and not (optional and url == listing.url and isinstance(error, Gone)):
                    found.errors.append(error)
                links += self.of_the_day(day, page.articles, url if url != listing.url else "")
                following = [more for more in page.more if self.outlet.may_hold(more, day)]
                if page.articles and following != page.more:
                    code = _("%(url)s leads to a next page without its date")
                    found.errors.append(PageError(Problem(code, url=url)))
                urls += (more for more in following if more not in urls)
            return found.links.extend(links)

        await self.each(listings, follow)
        return found

    def of_the_day(self, day: date, links: list[ArticleFields], file: str) -> list[ArticleFields]:
        """The links to take on this day. A sitemap dates an article by its last edit.

        One that was edited after the days of its file would be taken on no day, so it is taken now.
        """
        days = {_day_of(link) for link in links}
        late = {d for d in days if d and d > day and file and not self.outlet.may_hold(file, d)}
        wanted = {day, None, *late}
        return [link for link in links if _day_of(link) in wanted]

    def ignores_the_date(self, links: list[ArticleFields], day: date) -> bool:
        days = self.records.days_of([link for link in links if not link.published])
        return sum(other != day for other in days) > losses.MOST * len(links)

    async def from_feeds(self, day: date) -> DayList:
        if not self.feed_links:
            await self.read_feeds()
        reached = self.reach <= clock.start_of(day)
        return DayList(self.feed_links[day], self.feed_errors, reached)

    async def read_feeds(self) -> None:
        polls, errors = [], []
        feeds = await sync_to_async(feeds_of)(self.source, self.outlet)
        for feed in feeds:
            page, error = await self.page(Listing(feed.url, feed.section, feed.date_order))
            if page.articles or not error:
                polls.append(Poll(feed, page.articles))
            if error:
                errors.append(error)
                # One that has long been broken is reported by polls, and must not fail every day.
                if not feed.error or feed.has_just_broken or losses.most_are_broken(feeds):
                    self.feed_errors.append(error)
        if not polls:
            problem = errors[0].problem if errors else Problem(_("The source has no feeds"))
            raise Halt(problem, refused=False)
        self.reach = max((poll.reach for poll in essential(polls)), default=self.run.started)
        for link in (link for poll in polls for link in poll.links):
            self.feed_links[_day_of(link)].append(link)

    async def page(self, listing: Listing) -> tuple[Links, PageError | None]:
        """A listing's links, and the error if some or all of them are missing."""
        if listing.url not in self.pages:
            links = Links([], [])
            try:
                with self.watching_for_outage():
                    response = await self.fetch(listing.url)
                links = self.links_in(response, listing)
                answers.require_whole(response)
                self.pages[listing.url] = links, None
            except PageError as error:
                self.pages[listing.url] = links, error
                self.halt_if_down()
        return self.pages[listing.url]


def _day_of(link: ArticleFields) -> date | None:
    return link.published and clock.day_of(link.published)
