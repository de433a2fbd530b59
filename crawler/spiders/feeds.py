"""A source's feeds, and how far back they can be trusted to list everything."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from crawler.models import Feed, Source
from crawler.outlets import Outlet
from crawler.outlets.fields import ArticleFields


@dataclass
class Poll:
    feed: Feed
    links: list[ArticleFields]

    @property
    def dates(self) -> list[datetime]:
        return sorted(link.published for link in self.links if link.published)

    @property
    def reach(self) -> datetime:
        """How far back the feed lists everything. Its oldest tenth may be pinned or edited."""
        dates = self.dates
        return dates[len(dates) // 10]


def feeds_of(source: Source, outlet: Outlet) -> list[Feed]:
    """The source's feeds, working ones first: a shipped outlet's own, or else the admin's."""
    if listings := outlet.feeds() if source.feeds_only else outlet.latest():
        source.feeds.exclude(url__in=[listing.url for listing in listings]).delete()
        Feed.objects.bulk_create(
            [Feed(source=source, url=item.url, section=item.section) for item in listings],
            ignore_conflicts=True,
        )
    return sorted(source.feeds.order_by("id"), key=lambda feed: bool(feed.error))


def essential(polls: Iterable[Poll]) -> list[Poll]:
    """Drops the feeds, such as "latest news", that mostly repeat ones that go further back."""
    kept: list[Poll] = []
    listed: set[str] = set()
    for poll in sorted((poll for poll in polls if poll.dates), key=lambda poll: poll.reach):
        urls = {link.url for link in poll.links}
        if len(urls & listed) <= len(urls) / 2:
            kept.append(poll)
        listed |= urls
    return kept
