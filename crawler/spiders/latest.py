"""Polls a source's feeds for new and edited articles."""

import zlib
from datetime import date, datetime, timedelta

from asgiref.sync import sync_to_async
from django.utils.translation import gettext_noop as _
from scrapy.http import Response

from common import clock
from common.problems import Problem
from common.text import storable
from crawler import losses
from crawler.models import CollectedDay, Feed
from crawler.outlets import Listing
from crawler.outlets.fields import ArticleFields
from crawler.spiders import answers
from crawler.spiders.collecting import CollectingSpider
from crawler.spiders.errors import Halt, PageError, Refused
from crawler.spiders.feeds import Poll, essential, feeds_of

DAY = timedelta(days=1)
UNDATED_PER_FEED = 100
TOP_OF_FEED = 10


class LatestSpider(CollectingSpider):
    name = "latest"

    async def collect(self) -> None:
        self.feeds = await sync_to_async(feeds_of)(self.source, self.outlet)
        if not self.feeds:
            raise Halt(Problem(_("The source has no feeds")), refused=False)
        self.polls: list[Poll] = []
        self.unchanged: list[Feed] = []
        self.errors: list[PageError] = []
        await self.each(self.feeds, self.poll)
        if not (self.polls or self.unchanged):
            raise Halt(self.errors[0].problem, refused=isinstance(self.errors[0], Refused))

        await sync_to_async(self.apply_edits)()
        # Feeds can reach back months. Older days are for a back-fill, which gives way to polls.
        newest = max((feed.newest for feed in self.feeds if feed.newest), default=self.run.started)
        horizon = clock.start_of(clock.day_of(newest) - DAY)
        links = [link for poll in self.polls for link in _since(horizon, poll.links)]
        if not self.outlet.latest():  # an added outlet has no archive, and its feeds may be slow
            links += [link for poll in self.polls for link in poll.links[:TOP_OF_FEED]]
        await self.take(links + self.late_links())
        await sync_to_async(self.record_days)(horizon, newest)
        await sync_to_async(self.save_feeds)()

    async def poll(self, feed: Feed) -> None:
        conditions = {"If-None-Match": feed.etag, "If-Modified-Since": feed.last_modified}
        try:
            with self.watching_for_outage():
                response = await self.fetch(feed.url, {k: v for k, v in conditions.items() if v})
            if response.status == 304:
                self.unchanged.append(feed)
            else:
                self.read(feed, response)
            feed.error = ""
        except PageError as error:
            feed.error = error.problem
            self.note(feed.error, serious=feed.has_just_broken)
            self.errors.append(error)
            await feed.asave(update_fields=["error"])
            self.halt_if_down()

    def read(self, feed: Feed, response: Response) -> None:
        listing = Listing(feed.url, feed.section, feed.date_order)
        poll = Poll(feed, self.links_in(response, listing).articles)
        if answers.is_xml(response):
            feed.is_xml = True
        elif feed.is_xml or not poll.links:
            code = _("%(url)s answered with a web page instead of a feed")
            raise PageError(Problem(code, url=feed.url))
        feed.etag, feed.last_modified = (
            storable((response.headers.get(name) or b"").decode("latin-1"))
            for name in ("ETag", "Last-Modified")
        )
        feed.newest = max((when for when in poll.dates if when <= clock.now()), default=feed.newest)
        if not poll.dates and set(map(_checksum, poll.links)).difference(feed.seen):
            feed.newest = self.run.started
        self.polls.append(poll)
        answers.require_whole(response)  # only now, so that the items that did arrive are taken

    def late_links(self) -> list[ArticleFields]:
        """Items that are new to their feed, whatever their date, unless a back-fill is to come."""
        filled = self.source.filled_until or date.max
        links = []
        for poll in self.polls:
            seen = set(poll.feed.seen)
            links += [link for link in poll.links if seen and _checksum(link) not in seen]
        return [x for x in links if not x.published or clock.day_of(x.published) <= filled]

    def apply_edits(self) -> None:
        """Stores the titles that changed in a feed. One that only differs from the page is not."""
        seen = {checksum for feed in self.feeds for checksum in feed.seen}
        links = (link for poll in self.polls for link in poll.links if link.title)
        changed = self.records.by_key(link for link in links if _checksum(link) not in seen)
        known = self.records.stored(list(changed), with_text=False)
        self.records.store([ArticleFields(changed[key].url, changed[key].title) for key in known])

    def record_days(self, horizon: datetime, newest: datetime) -> None:
        """Note the days that the feeds cover whole, and take back one whose end they missed."""
        polls = essential(self.polls)
        ends = [(poll.feed.checked, poll.reach) for poll in polls]
        ends.append((self.source.last_success, horizon))
        missed = [clock.day_of(before) for before, reach in ends if before and reach > before]
        noted = CollectedDay.listed.filter(source=self.source)
        noted.filter(day__in=missed).delete()
        today = clock.day_of(self.run.started)
        if losses.most_are_broken(self.feeds):
            noted.filter(day=today).delete()
            return
        if any(feed.has_just_broken for feed in self.feeds):
            return

        # These days have now been seen to their end.
        looks = [self.source.last_success, *(f.checked for f in self.feeds if not f.error)]
        looked_on = {clock.day_of(moment) for moment in looks if moment}
        noted.filter(day__in=looked_on, day__lt=today).update(partial=False)
        reaches = [poll.reach for poll in polls] + [f.checked for f in self.unchanged if f.checked]
        if reaches:
            reach = max(horizon, *reaches)
            # Feeds that have fallen silent say nothing about the days since.
            last = today if clock.day_of(newest) >= today - DAY else clock.day_of(newest)
            days = clock.days_between(clock.day_of(reach), last)
            CollectedDay.add(self.source, [day for day in days if clock.start_of(day) >= reach])

    def save_feeds(self) -> None:
        """Saves the feeds' state. Do it last: an ETag would hide links that were not fetched."""
        for poll in self.polls:
            poll.feed.seen = [_checksum(link) for link in poll.links]
        read = [feed for feed in self.feeds if not feed.error]
        for feed in read:
            feed.checked = self.run.started
        fields = ["etag", "last_modified", "seen", "checked", "newest", "is_xml", "error"]
        Feed.objects.bulk_update(read, fields)


def _since(horizon: datetime, links: list[ArticleFields]) -> list[ArticleFields]:
    undated = [link for link in links if not link.published][:UNDATED_PER_FEED]
    return [link for link in links if link.published and link.published >= horizon] + undated


def _checksum(link: ArticleFields) -> int:
    return zlib.crc32(f"{link.url} {link.title}".encode(errors="replace"))
