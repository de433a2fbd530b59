from datetime import timedelta

import pytest

from common import clock
from crawler import gaps
from crawler.condition import conditions
from crawler.models import CollectedDay, Source
from crawler.outlets.fields import ArticleFields
from crawler.runner import crawl
from crawler.store import store
from tests.newspaper import HOST, NOW, days_ago


def condition():
    return next(found for found in conditions() if found.source.host == HOST)


def fill(source, counts):
    CollectedDay.add(source, map(days_ago, counts))
    articles = (
        ArticleFields(title=f"{day}.{n}", published=NOW - timedelta(days=day))
        for day, count in counts.items()
        for n in range(count)
    )
    store(source, articles)


@pytest.mark.parametrize(("yesterday", "label"), [(9, "Low volume"), (10, "Working")])
def test_volume_is_set_against_collected_days_of_the_same_kind(source, yesterday, label):
    fill(source, {1: yesterday, 2: 20, 3: 2, 4: 2, 5: 30, 6: 18})  # 3 and 4 are a weekend
    Source.objects.update(last_success=clock.now())
    assert (condition().normal, condition().verdict.label) == (20, label)
    assert condition().volume[-8:] == [None, 18, 30, 2, 2, 20, yesterday, None]


def test_verdicts_follow_a_sources_life(site, feed_source, wait):
    labels = [condition().verdict.label]
    for reply in (None, 400, 403, None):
        site.answer("/the-gioi.rss", reply)
        crawl(feed_source)
        labels.append(condition().verdict.label)
    wait(minutes=76)
    labels.append(condition().verdict.label)
    assert labels == ["Starting", "Working", "Failing", "Refused", "Working", "Overdue"]


@pytest.mark.parametrize("items", [0, 1])
def test_a_feed_that_answers_but_has_stopped_is_stale(site, feed_source, wait, items):
    site.feed_size = items
    site.publish("Cuối cùng")
    crawl(feed_source)
    assert not condition().bad_feeds
    wait(days=8)
    crawl(feed_source)
    assert condition().bad_feeds == [feed_source.feeds.get()]


def test_uncollected_days_depend_on_the_sources_chosen(source):
    other = Source.objects.get(parser="vnexpress")
    CollectedDay.add(source, [days_ago(1)])
    CollectedDay.add(other, [days_ago(2)])
    span = days_ago(3), days_ago(1)
    assert gaps.uncollected_days(*span) == [days_ago(3)]
    assert gaps.uncollected_days(*span, [source.id]) == [days_ago(3), days_ago(2)]
