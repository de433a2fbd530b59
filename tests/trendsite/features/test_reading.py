"""Home, Keyword, Bursts and Articles, on the demo's news."""

import csv
import gzip
from datetime import timedelta

import lxml.html
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.views.defaults import server_error

from analytics.findings.keywords.queries import find_keyword
from analytics.models import DayLabels, Keyword
from analytics.pipeline import runner
from common import clock
from crawler.models import Article, Backfill, CollectedDay, Section, Source
from crawler.outlets.fields import ArticleFields
from crawler.store import store

STORYLINE = "market-fire"


def read(client, address, status=200, **query):
    response = client.get(address, query)
    assert response.status_code == status
    return lxml.html.fromstring(response.content.decode())


def text(page, selector):
    return " ".join(" ".join(e.text_content() for e in page.cssselect(selector)).split())


def listed_count(client, address):
    return int(text(read(client, address), "#count strong").replace(",", ""))


def assert_figures_match_their_articles(client, figures):
    assert figures
    for figure in figures:
        shown = int(figure.text_content().split()[0].replace(",", ""))
        assert listed_count(client, figure.get("href")) == shown, figure.get("href")


def test_home_leads_with_what_broke_today(demo, client):
    titles = {demo.pieces[id].fields.title for name in demo.rising for id in demo.article_ids(name)}
    page = read(client, "/")
    assert text(page, ".period strong") == "The last 24 hours"
    assert text(page, ".trends li:first-child h2") in titles
    assert "New" in text(page, ".times")
    assert not page.cssselect("script[src*=plotly], #stale, #uncollected, #backfill")


def test_every_figure_links_to_exactly_its_articles(demo, client):
    day, keyword = demo.peak(STORYLINE), demo.keyword(STORYLINE)
    for page, selector in [
        (read(client, "/"), "a.count"),
        (read(client, "/", day=day, n=1), "a.count, a.number"),
        (read(client, "/", day=day, n=1, keywords="most"), "a.number"),
        (read(client, "/keyword/", q=keyword), ".figures a"),
        (read(client, "/bursts/", n=5, to=day), "td.number a"),
    ]:
        assert_figures_match_their_articles(client, page.cssselect(selector))


def test_each_row_opens_a_page_with_its_headline(demo, client):
    for query in ({}, {"day": demo.peak("typhoon")}):
        for promise in read(client, "/", **query).cssselect(".trends h2 a, .further li > a"):
            opened = read(client, promise.get("href"))
            assert promise.text_content() in text(opened, ".page-head h1, .page-head .standfirst")


def test_a_link_follows_its_headline_to_the_story_that_has_it_now(demo, client):
    links = read(client, "/").cssselect(".trends h2 a")
    moved, asked = links[0], links[0].get("href").partition("?")[2]
    for other in links[1:]:
        led = client.get(f"{other.get('href').partition('?')[0]}?{asked}")
        assert led.status_code == 302
        assert moved.text_content() in text(read(client, led.url), ".page-head h1")


def test_keywords_open_on_the_rising_and_no_list_is_shown_twice(demo, client):
    assert text(read(client, "/"), "#keywords h2") == "Rising keywords"
    DayLabels.objects.all().delete()
    Section.objects.update(category=None)
    for view, title in [("rising", "Rising keywords"), ("most", "Most written about")]:
        page = read(client, "/", n=3, keywords=view)
        assert text(page, "#keywords h2") == title
        assert [len(ranking) for ranking in page.cssselect("#keywords .ranking")] == [3]


def test_home_says_why_it_has_no_trends(demo, client):
    first = min(piece.published for piece in demo.pieces.values()).date()
    early = read(client, f"/?from={first}")
    assert text(early, "#no-baseline strong") == "No baseline yet."
    assert text(early, "#keywords h2") == "Most written about"
    assert_figures_match_their_articles(client, early.cssselect(".trends a.count"))
    before = read(client, "/", day=first - timedelta(9))
    assert text(before, ".empty h3") == "This period was not collected"
    across = read(client, f"/?from={first - timedelta(2)}&to={first}")
    assert text(across, "#uncollected").startswith("2 days of this period were not collected")


def test_a_partly_collected_day_is_called_that(demo, client):
    day = demo.peak("typhoon")
    CollectedDay.objects.filter(day=day).update(partial=True)
    home, briefing = (read(client, address, day=day) for address in ("/", "/briefing/"))
    assert "only partly collected" in text(home, ".notice") == text(briefing, "#caveat")
    assert "Partly collected" in text(briefing, "#counted")
    assert "Nothing collected" not in text(briefing, "#counted")


def test_stale_warning_and_backfill_progress(demo, client):
    Source.objects.update(last_success=demo.start - timedelta(days=3), paused=False)
    today = clock.today()
    Backfill.objects.create(
        source=Source.objects.first(),
        first_day=today - timedelta(99),
        last_day=today - timedelta(90),
    )
    page = read(client, "/")
    assert "Nothing has been collected since" in text(page, "#stale")
    assert page.cssselect("#backfill progress")[0].get("max") == "10"


def test_a_new_installation_explains_itself(db, client):
    assert text(read(client, "/"), "h1") == "No articles yet"
    for address in ("/bursts/", "/articles/", "/keyword/", "/keyword/?q=bão"):
        assert read(client, address).cssselect(".empty, .message-page")
    source = Source.objects.create(name="Tin", host="tin.example")
    store(source, [ArticleFields(url="https://tin.example/1", title="Bão", published=clock.now())])
    assert text(read(client, "/"), "h1") == "Reading the first articles"


def test_keyword_page_explains_its_burst_and_downloads_its_data(demo, client):
    keyword, day = demo.keyword(STORYLINE), demo.peak(STORYLINE)
    gap = min(piece.published for piece in demo.pieces.values()).date() + timedelta(1)
    CollectedDay.objects.filter(day=gap).delete()
    page = read(client, "/keyword/", q=keyword.upper(), burst=day)
    titles = {demo.pieces[id].fields.title for id in demo.article_ids(STORYLINE)}
    assert text(page, ".cause a[href^='/stories/']") in titles
    assert text(page, ".hatch-key") == "Not collected"

    download = client.get(page.cssselect(".chart a[download]")[0].get("href"))
    rows = list(csv.DictReader(download.getvalue().decode("utf-8-sig").splitlines()))
    assert sum(int(row["articles"]) for row in rows) == int(text(page, "#count"))
    assert sum(int(row["all_articles"]) for row in rows) == len(demo.pieces)
    assert [row["day"] for row in rows if row["collected"] == "False"] == [str(gap)]
    assert next(row for row in rows if row["day"] == str(day))["burst_level"] != "0"


def test_another_period_forgets_the_chosen_burst(demo, client):
    page = read(client, "/keyword/", q=demo.keyword(STORYLINE), burst=demo.peak(STORYLINE), level=1)
    periods = page.cssselect(".scope-bar .choices a, .step[href]")
    assert periods and not any(
        "burst" in a.get("href") or "level" in a.get("href") for a in periods
    )
    dates, filters = page.cssselect(".scope-bar form")
    assert set(dates.fields) == {"q", "from", "to"}
    assert "burst" in filters.fields


def test_a_list_says_that_it_is_empty_only_when_it_is(demo, client):
    day = demo.peak(STORYLINE)
    source = Article.objects.filter(day=day)[0].source_id
    assert text(read(client, "/articles/", day=day), "h1") == "Everything published"
    assert text(read(client, "/articles/", day=day, source=source), "h1") == "The chosen articles"
    assert text(read(client, "/articles/", day="2001-01-01"), "h1") == "Nothing in this period"
    untimed = Article.objects.filter(day=day)[0]
    Article.objects.filter(pk=untimed.pk).update(time_known=False, changed=True)
    runner.run_fresh()
    assert text(read(client, "/articles/", day=day, timed=1), "h1") == "The chosen articles"


def test_the_filter_offers_only_what_has_articles(demo, client):
    day = demo.peak(STORYLINE)
    Source.objects.create(name="Trống", host="trong.example")
    page = read(client, "/articles/", day=day)
    for name in ("source", "category", "province"):
        offered = [box.value or box.get("value") for box in page.cssselect(f"[name={name}]")]
        assert offered
        assert all(listed_count(client, f"/articles/?day={day}&{name}={one}") for one in offered)


def test_a_word_typed_without_accents_gets_suggestions(demo, client):
    page = read(client, "/keyword/", q="hoc sinh")
    assert text(page, "#lookalikes li:first-child") == "học sinh"


def test_articles_are_newest_first_over_pages_and_never_show_the_body(demo, client):
    day = demo.peak(STORYLINE)
    expected = Article.objects.filter(day=day).order_by("-published", "-id")
    pages = [read(client, "/articles/", day=day, page=n) for n in (1, 2)]
    shown = [link.get("href") for page in pages for link in page.cssselect(".articles h3 a")]
    assert shown == [article.url for article in expected[:50]]
    assert expected[0].body[:60] not in pages[0].text_content()


def test_a_trend_that_has_gone_offers_its_keywords_articles(demo, client):
    page = read(client, "/articles/", trend="học sinh", day="2001-01-01")
    assert (
        page.cssselect(".empty a")[0].get("href").startswith("/articles/?day=2001-01-01&keyword=")
    )


def test_outside_text_stays_text(demo, client):
    markup = "<img src=x onerror=alert(1)>"
    keyword = find_keyword(demo.keyword(STORYLINE))
    Keyword.objects.update(text=markup)
    Source.objects.update(name=markup)
    Article.objects.update(title=markup, description=markup, url="javascript:alert(1)")
    for address in (
        "/",
        "/articles/",
        "/bursts/",
        *(f"/keyword/?q={q}" for q in (keyword, markup)),
    ):
        page = read(client, address)
        assert markup in page.text_content()
        assert not page.cssselect("img, [href^=javascript]")


def test_queries_do_not_grow_with_the_period(demo, client):
    def queries(address):
        with CaptureQueriesContext(connection) as captured:
            read(client, address)
        return len(captured)

    week, month = (f"?from={clock.today() - timedelta(days)}" for days in (7, 30))
    for page in ("/", "/articles/", "/bursts/"):
        assert queries(page + month) <= queries(page + week)


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ("/?day=<b>", "“day” must be a date such as 2025-11-06, not “<b>”."),
        ("/?n=51", "“n” must be a whole number from 1 to 50, not “51”."),
        ("/bursts/?download=nothing", "This page has no chart called “nothing”."),
        ("/articles/?" + "keyword=a&" * 6, "Give at most 5 keywords."),
    ],
)
def test_a_bad_address_says_what_is_wrong(db, client, address, message):
    assert text(read(client, address, status=400), "[role=alert]") == message


def test_the_demo_says_that_it_is_fictional_on_every_page(admin_client, settings):
    assert not read(admin_client, "/").cssselect(".demo-notice")
    settings.DEMO = True
    for address, status in [("/", 200), ("/admin/", 200), ("/sign-in/", 200), ("/none/", 404)]:
        assert "fictional" in text(read(admin_client, address, status), ".demo-notice")


def test_the_error_page_needs_no_database(rf):
    assert b"Something went wrong" in server_error(rf.get("/")).content


def test_plotly_is_served_compressed_and_cached(client):
    response = client.get(reverse("plotly"), headers={"Accept-Encoding": "gzip"})
    assert "immutable" in response["Cache-Control"]
    assert b"plotly.js v" in gzip.decompress(response.content)[:100]
