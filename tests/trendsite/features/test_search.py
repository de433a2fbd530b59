"""Search and Compare, on the demo's news."""

import csv
from pathlib import Path

from playwright.sync_api import expect

from analytics.findings.blocks import editing as blocks
from analytics.models import Alias, BlockRule
from analytics.pipeline import runner, stages
from crawler.models import Source
from crawler.outlets.fields import ArticleFields
from crawler.store import store
from tests.browser import follow, follow_chart, overflows
from tests.trendsite.features.test_reading import assert_figures_match_their_articles, read, text

FIRE, STORM = '"chợ Bến Sứ"', '"Linh Lan"'


def figures(page):
    links = page.cssselect("main a[href^='/articles/']")
    return [link for link in links if link.text_content()[0].isdigit()]


def completed(client, typed):
    return [i["query"] for i in client.get("/search/suggestions/", {"q": typed}).json()["items"]]


def test_a_search_finds_the_story_and_each_figure_opens_its_articles(demo, client):
    page = read(client, "/search/", q="cho ben su")
    titles = {demo.pieces[id].fields.title for id in demo.article_ids("market-fire")}
    assert text(page, ".matches > li:first-child h3") in titles
    assert "chợ Bến Sứ" in text(page, ".matches mark")
    cause = read(client, "/search/", q="cho ben su", burst=demo.peak("market-fire"))
    assert text(page, ".burst-list li:first-child .why") == text(cause, ".cause h3")
    assert "tiểu thương" in text(page, "#related-words")
    assert "chợ Bến Sứ" not in text(page, "#related-words .ranking")
    assert_figures_match_their_articles(client, figures(page)[:6])

    peak = demo.peak("market-fire")
    page = read(client, "/search/", q=FIRE, burst=peak, order="newest", **{"in": "title"})
    assert text(page, ".cause a[href^='/stories/']") in titles
    assert_figures_match_their_articles(client, figures(page)[:5])

    page = read(client, "/keyword/", q="lũ")
    search = read(client, page.cssselect("#difference a")[0].get("href"))
    found, held = (int(text(p, s)) for p, s in ((search, "#count strong"), (page, "#count")))
    assert found > held
    assert f"in {held} articles; a search for “lũ” finds {found} art" in text(page, "#difference")
    assert "inside longer words" in text(page, "#difference")


def test_a_phrase_is_quoted_once(demo, client):
    page = read(client, "/search/", q=FIRE)
    assert text(page, "#timeline h3") == "Articles that mention “chợ Bến Sứ”, by day"
    assert "with “chợ Bến Sứ” in these dates" in text(page, "#related-words")
    assert text(read(client, "/articles/", q=FIRE), "h1") == "chợ Bến Sứ"
    page = read(client, "/search/", q=f"{FIRE} OR cháy")
    assert f"{FIRE} OR cháy" in text(page, "#timeline h3")


def test_spellings_aliases_and_completions_are_offered(demo, client):
    Alias.objects.create(text="chợ Gốm Cũ", keyword="chợ Bến Sứ")
    for typed, offered in [
        ("bao", "bão"),
        ("cho ben suu", FIRE),
        ("tiễu thương", '"tiểu thương"'),
        ('cháy "chợ Gốm Cũ"', f'cháy ("chợ Gốm Cũ" OR {FIRE})'),
    ]:
        page = read(client, "/search/", q=typed)
        assert offered in [e.text for e in page.cssselect("#alternatives [lang]")], typed
    assert FIRE in completed(client, "ben s")
    assert f"(lũ OR {FIRE}" in completed(client, '(lũ OR "cho be')
    rule = BlockRule(kind="phrase", text="Bến Sứ")
    blocks.put(rule, "editor")
    assert FIRE not in completed(client, "ben s")
    assert "Sứ" not in text(read(client, "/search/", q='"chợ Gốm Cũ"'), "main")
    blocks.lift(rule, "editor")
    assert FIRE in completed(client, "ben s")
    assert completed(client, "b") == completed(client, "\0(") == []


def test_text_stays_text_and_only_staff_see_a_piece_of_the_body(demo, client, admin_client):
    body = "Mở đầu dài. " * 40 + "Loài <i>Zorblat</i> quý hiếm. " + "Kết thúc dài. " * 40
    fields = ArticleFields(title="<b>Quax</b> & bạn", body=body, published=demo.start)
    store(Source.objects.first(), [fields])
    for stage in ("words", "mentions", "names", "keywords"):
        runner.run(stages.declared()[stage])
    assert "1 article of this period is still" in text(read(client, "/search/", q="quax"), "main")
    runner.run(stages.declared()["search"])

    page = read(client, "/search/", q="quax")
    assert text(page, ".matches h3") == fields.title
    assert page.cssselect(".matches mark")
    assert not page.cssselect(".matches b")
    page = read(client, "/search/", q="zorblat")
    assert "Mentioned in the text" in text(page, ".matches")
    assert "quý hiếm" not in page.text_content()
    snippet = text(read(admin_client, "/search/", q="zorblat"), "blockquote")
    assert "<i>Zorblat</i> quý hiếm" in snippet
    assert len(snippet) < 210


def test_what_cannot_be_answered_keeps_the_form_and_says_why(db, client):
    for address in ("/search/", "/compare/"):
        assert "How to search" in text(read(client, address), "main")
        assert "Not collected" in text(read(client, address, q="bão"), "main")
        page = read(client, address, 400, q='"bão <b>')
        assert "quotation mark" in text(page, "#problem")
        assert page.cssselect("main input[type=search]")[0].value == '"bão <b>'
    for across in ("outlets", "categories", "periods"):
        read(client, "/compare/", q="bão", across=across)
    assert completed(client, "bão") == []
    assert "at most 5" in text(read(client, "/compare/", 400, q=list("abcdef")), "#problem")
    assert "hour, day" in text(read(client, "/compare/", 400, q="a", by="year"), "#problem")
    assert "bracket" in text(read(client, "/articles/", 400, q="(a"), "main")


def test_a_comparisons_figures_open_their_articles(demo, client):
    page = read(client, "/compare/", q=[FIRE, STORM])
    fire, storm = (side.text_content() for side in page.cssselect("#apart .ranking"))
    assert "tiểu thương" in fire
    assert "Hải Trạch" in storm
    assert_figures_match_their_articles(client, figures(page)[::3])
    for options in (
        {"across": "outlets", "by": "week"},
        {"across": "categories", "measure": "share", "by": "month"},
        {"across": "periods", "by": "hour"},
    ):
        page = read(client, "/compare/", q="cháy OR bão", **options)
        assert len(page.cssselect("#totals tbody tr")) > 1
        assert_figures_match_their_articles(client, figures(page)[:12:3])


def test_search_then_compare_click_the_peak_read_why_and_download(demo, page):
    page.goto("/stories/")
    page.keyboard.press("/")
    page.keyboard.insert_text("cho ben")  # at once, so that only one list of suggestions comes
    expect(page.get_by_role("option").first).to_have_text("chợ Bến Sứ")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    follow(page, page.locator(".tally").get_by_text("Compare"))
    page.get_by_role("combobox", name="Search 2").fill(STORM)
    page.keyboard.press("Enter")
    expect(page.locator("#totals tbody th")).to_have_text([FIRE, STORM])

    with page.expect_download() as download:
        page.locator(".chart-foot a[download]", has_text="CSV").click()
    data = Path(download.value.path()).read_bytes()
    assert data.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(data.decode("utf-8-sig").splitlines()))
    top = max(rows, key=lambda row: int(row["articles"] or 0))
    assert top["query"] in (FIRE, STORM)
    assert all(top[name] for name in ("fields", "outlets", "denominator", "counted_at"))

    point = page.locator(".chart.drawn .scatterlayer .point").nth(rows.index(top))
    follow_chart(page, point)
    assert page.url.endswith(f"peak={top['from']}#why")
    why = page.locator("#why .sides > div").nth([FIRE, STORM].index(top["query"]))
    expect(why.locator(".meta strong").first).to_have_text(top["articles"])
    titles = {
        p.fields.title for p in demo.pieces.values() if str(p.published.date()) == top["from"]
    }
    assert why.locator("h4").first.inner_text() in titles

    page.set_viewport_size({"width": 390, "height": 800})
    for address in (page.url.removesuffix("#why"), "/search/?q=bao"):
        page.goto(address)
        expect(page.locator(".chart.drawn")).to_be_visible()
        assert not overflows(page), address


def test_a_very_common_keyword_links_to_its_search_without_running_it(demo, client, monkeypatch):
    monkeypatch.setattr("trendsite.features.keywords.page.MOST_EXPLAINED", 1)
    monkeypatch.setattr("analytics.findings.search.matching.first_fields", None)
    page = read(client, "/keyword/", q="lũ")
    assert text(page, "#difference a") == "A search for “lũ”"


def test_very_many_matches_are_offered_their_phrase_uncounted(demo, client, monkeypatch):
    monkeypatch.setattr("analytics.findings.search.suggestions.MOST_REFINED", 1)
    page = read(client, "/search/", q="chợ cháy")
    assert text(page, "#alternatives ul") == 'the phrase "chợ cháy"'
    [offered] = client.get("/api/search", {"q": "chợ cháy"}).json()["alternatives"]
    assert offered == {"kind": "phrase", "query": '"chợ cháy"', "articles": None}


def test_a_late_answer_leaves_the_chosen_suggestion_alone(demo, page):
    page.goto("/stories/")
    page.keyboard.press("/")
    page.keyboard.insert_text("cho be")
    expect(page.get_by_role("option").first).to_have_text("chợ Bến Sứ")
    # In one script, so that the arrow is pressed before the answer to the last letter has come.
    page.evaluate("""() => new Promise((done) => {
        const input = document.activeElement;
        window.fetch = async () => ({json: async () => (setTimeout(done), {items: []})});
        input.value += "n";
        input.dispatchEvent(new Event("input"));
        input.dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowDown"}));
    })""")
    assert page.get_by_role("option", selected=True).all_inner_texts() == ["chợ Bến Sứ"]
