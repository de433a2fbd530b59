import re
from collections import Counter

from django.db import connection
from django.test.utils import CaptureQueriesContext

from analytics.store.scope import analysed_span

PAGES = [
    *["/?", "/stories/?", "/coverage/?", "/bursts/?", "/graph/?", "/themes/?", "/topics/?"],
    *["/articles/?", "/briefing/?", "/keyword/?q=bão&", "/search/?q=bão&", "/report/?q=bão&"],
    *["/compare/?q=bão&q=cháy&", "/compare/?q=bão&across=outlets&"],
    *["/api/trends?", "/api/articles?", "/api/stories?", "/api/search?q=bão&"],
    *["/api/storylines?", "/api/bursts?", "/api/search?q=người&group=storyline&"],
    *["/names/?n=100&", "/keyword/?q=Bến Sứ&", '/search/?q=place:"Bến Sứ"&', "/api/names?"],
    *["/api/names/rising?", "/api/provinces?", "/report/?q=bão&rival=cháy&"],
]
MOST_REPEATS = 12  # Compare asks some things twice for each of its sides


def most_repeated(client, address):
    with CaptureQueriesContext(connection) as captured:
        assert client.get(address).status_code == 200, address
    shapes = Counter(re.sub(r"'[^']*'|\d+|, ", "", query["sql"]) for query in captured)
    # The index is asked about each of a fixed number of words.
    of_the_index = re.compile("string_agg|group_concat|packedmatches")
    return max(n for sql, n in shapes.items() if not of_the_index.search(sql))


def test_no_query_is_repeated_for_each_day_story_or_article(demo, admin_client):
    first, last = analysed_span()
    assert (last - first).days > 2 * MOST_REPEATS
    repeats = {page: most_repeated(admin_client, f"{page}from={first}&to={last}") for page in PAGES}
    assert {page: n for page, n in repeats.items() if n > MOST_REPEATS} == {}
