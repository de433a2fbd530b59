"""A page that asked the database once for each day, story or article would fail here."""

from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext

from analytics.queries.scope import analysed_span

PAGES = [
    *["/?", "/stories/?", "/coverage/?", "/bursts/?", "/graph/?", "/themes/?", "/topics/?"],
    *["/articles/?", "/briefing/?", "/keyword/?q=bão&", "/search/?q=bão&", "/report/?q=bão&"],
    *["/compare/?q=bão&q=cháy&", "/compare/?q=bão&across=outlets&"],
]
SECTIONS = 10  # queries for the parts of a page that a few days may leave empty


def queries(client, address):
    with CaptureQueriesContext(connection) as captured:
        assert client.get(address).status_code == 200, address
    # Compare asks the index about each of a fixed number of words, if it finds that many.
    return sum("_agg(" not in q["sql"] and "group_concat" not in q["sql"] for q in captured)


def test_weeks_of_news_take_no_more_queries_than_a_few_days(demo, admin_client):
    first, last = analysed_span()
    assert (last - first).days > 2 * SECTIONS
    more = {
        page: queries(admin_client, f"{page}from={first}&to={last}")
        - queries(admin_client, f"{page}from={last - timedelta(days=3)}&to={last}")
        for page in PAGES
    }
    assert {page: count for page, count in more.items() if count > SECTIONS} == {}
