"""Watches, their feeds and the briefing, as their users meet them."""

from datetime import timedelta

import pytest
from django.test import Client
from lxml import etree
from playwright.sync_api import expect

from common import clock
from crawler.models import Article, Category, Source
from crawler.outlets.fields import ArticleFields
from crawler.store import store
from tests.browser import overflows
from tests.receivers import HOOKS
from tests.story_desk import Desk
from trendsite.alerts import outbox, watches
from trendsite.models import Alert, Delivery, Watch

FORM = {"query": "cháy", "searched": "all", "kind": "stories", "save": ""}
ATOM = "{http://www.w3.org/2005/Atom}"
CABLE = "Cáp treo Mây Ngàn đứt điện, 40 du khách kẹt giữa thung lũng Khau Vài"
CABLE_LEAD = "Sự cố mất điện khiến 40 du khách kẹt trên cáp treo Mây Ngàn ở thung lũng Khau Vài."
FARM = "Hai vạn con gà chết ngạt trong trang trại ở Suối Đôi"


def arrive(outlet, *texts, polled=True):
    source, published = Source.objects.order_by("id")[outlet], clock.now() - timedelta(minutes=1)
    fields = [ArticleFields("", *text, published=published) for text in texts]
    store(source, fields, polled=polled)


@pytest.fixture
def watch(db, reader, client):
    client.force_login(reader)
    client.post("/watches/new/", FORM | {"name": "Bí mật"})
    watch, article = Watch.objects.get(), Desk().publish("fire", title="Cháy <b>", lead="<i> & to")
    Alert.objects.create(watch=watch, article_id=article, story=1, created=clock.now())
    return watch


def test_a_watch_tells_of_each_new_story_once_by_mail_and_webhook(
    demo, page, reader, letters, webhook, tick
):
    page.goto("/search/")
    page.locator("main [name=q]").fill('"mất điện" NOT "khuyến mãi"')
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Watch this").click()
    page.fill("[name=username]", "an")
    page.fill("[name=password]", "mat-khau")
    page.keyboard.press("Enter")
    expect(page.locator("#preview")).to_contain_text("Articles a day")
    page.get_by_label("By e-mail").check()
    page.get_by_label("By webhook").fill(f"{HOOKS}/a")
    page.get_by_role("button", name="Save the watch").click()
    expect(page.locator("#alerts")).to_contain_text("No alerts yet")

    advert = "Quạt sạc giảm nửa giá", "Đợt khuyến mãi cho người lo mất điện."
    arrive(0, (CABLE, CABLE_LEAD), advert)
    arrive(1, ("Chiếc điện thoại bị mất trên xe buýt", "Tài xế đã tìm ra chủ nhân."))
    arrive(2, ("Họa sĩ vẽ tranh sơn mài trong đêm mất điện", "Triển lãm mở cửa."), polled=False)
    tick()
    arrive(1, ("Giải cứu 40 du khách kẹt trên cáp treo Mây Ngàn ở Khau Vài", CABLE_LEAD))
    arrive(2, (FARM, "Ông Lâm Văn Kiều trắng tay vì chuồng nóng.", "Trại mất điện suốt đêm."))
    tick()
    tick()

    assert [letter["Subject"].split("] ")[1] for letter in letters] == [CABLE, FARM]
    assert [message["blocks"][1]["text"]["text"] for message in webhook.taken] == [CABLE, FARM]
    page.reload()
    expect(page.locator("#alerts > ol h3")).to_have_text([FARM, CABLE])
    expect(page.locator("#others h3")).to_contain_text(["Họa sĩ vẽ tranh"])
    expect(page.locator("#alerts .repeats")).to_contain_text("Giải cứu 40 du khách")
    expect(page.locator("#alerts .unread")).to_have_count(2)
    page.set_viewport_size({"width": 390, "height": 800})
    assert not overflows(page)
    page.goto("/watches/")
    expect(page.locator("#alerts h3")).to_have_count(2)
    expect(page.locator("#alerts .unread")).to_have_count(0)


def test_nobody_else_reaches_a_watch(watch, admin_client):
    stranger, own = Client(), f"/watches/{watch.id}/"
    for other, status in [(admin_client, 404), (stranger, 302)]:
        assert other.get(own).status_code == other.get(f"{own}edit/").status_code == status
        assert other.post(f"{own}edit/", FORM | {"query": "lũ"}).status_code == status
        for action in ("test", "pause", "feed"):
            assert other.post(f"{own}change/", {"do": action}).status_code == status
        assert "was deleted" not in other.post(f"{own}change/", {"do": "delete"}, follow=True).text
        for address in ("/watches/", "/briefing/", "/admin/"):
            shown = other.get(address).text
            assert "Bí mật" not in shown and "Cháy" not in shown and watch.feed_secret not in shown
        assert other.get(f"/feeds/{watch.id}.xml").status_code == 404
    assert Watch.objects.filter(query="cháy", feed_secret=watch.feed_secret, since=watch.since)
    assert not Alert.objects.get().read


def test_a_double_click_on_delete_ends_on_the_list(watch, client):
    for _ in range(2):
        assert client.post(f"/watches/{watch.id}/change/", {"do": "delete"}).url == "/watches/"
    assert not Watch.objects.exists()
    assert client.get("/watches/").text.count("The watch was deleted.") == 1


def test_a_feed_needs_only_its_secret_which_can_be_replaced(watch, client, reader, settings):
    settings.ALLOWED_HOSTS = ["testserver", "news.example"]
    stranger, address = Client(), f"/feeds/{watch.feed_secret}.xml"
    assert stranger.get("/").status_code == 302
    [entry] = etree.fromstring(stranger.get(address).content).iter(f"{ATOM}entry")
    assert entry.findtext(f"{ATOM}title") == "Cháy <b>"
    assert entry.findtext(f"{ATOM}summary").startswith("<p>&lt;i&gt; &amp; to</p>")

    client.post(f"/watches/{watch.id}/change/", {"do": "feed"})
    assert stranger.get(address).status_code == 404
    address = f"/feeds/{Watch.objects.get().feed_secret}.xml"
    assert stranger.get(address).status_code == 200
    reader.is_active = False
    reader.save()
    assert stranger.get(address).status_code == 404


def test_a_character_that_xml_forbids_does_not_spoil_the_feed(watch, client):
    Watch.objects.update(name="Bí\x0c mật\uffff")
    Article.objects.update(title="Cháy\uffff\x1f", description="\ufffeto")
    Source.objects.update(name="Tin\uffff")
    feed = etree.fromstring(client.get(f"/feeds/{watch.feed_secret}.xml").content)
    assert [title.text for title in feed.iter(f"{ATOM}title")] == ["Trendsite: Bí mật", "Cháy"]


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"query": "(cháy"}, "bracket"),
        ({"query": "a" * 1001}, "at most 1000"),
        ({"webhook": "ftp://hooks.example/"}, "not an http or https"),
        ({"webhook": "http://127.0.0.1:9/"}, "private address"),
        ({"sources": "999"}, "valid choice"),
    ],
)
def test_a_wrong_watch_is_refused_and_the_form_kept(db, client, reader, wrong, message):
    client.force_login(reader)
    answer = client.post("/watches/new/", FORM | {"name": "Giữ lại"} | wrong)
    assert answer.status_code == 400 and message in answer.text and "Giữ lại" in answer.text
    assert not Watch.objects.exists()


def test_only_a_change_to_what_is_watched_starts_it_afresh(watch, client):
    address = f"/watches/{watch.id}/edit/"
    assert "no mail server" in client.get(address).text
    client.post(address, FORM | {"name": "Tên mới", "by_mail": "on"})
    renamed = Watch.objects.get()
    assert (renamed.name, renamed.since, renamed.by_mail) == ("Tên mới", watch.since, False)
    client.post(address, FORM | {"query": "lũ"})
    assert Watch.objects.get().since > watch.since


def test_editing_a_paused_watch_promises_nothing(watch, client):
    client.post(f"/watches/{watch.id}/change/", {"do": "pause"}, follow=True)
    text = client.post(f"/watches/{watch.id}/edit/", FORM | {"query": "lũ"}, follow=True).text
    assert "still paused" in text and "You will be told" not in text
    assert Watch.objects.get().since is None


def test_a_watch_keeps_the_tone_and_promotion_of_its_search(watch, client):
    def ticked(address):
        boxes = etree.HTML(client.get(address).text).xpath("//main//input[@checked]")
        return {box.get("name"): box.get("value") for box in boxes}

    chosen = ticked("/watches/new/?q=lũ&tone=good&promotion=false")
    assert client.post("/watches/new/", FORM | chosen | {"kind": "bad"}).status_code == 400
    client.post("/watches/new/", FORM | chosen)
    saved = Watch.objects.latest("id")
    assert (saved.tones, saved.promotion, watch.promotion) == (["good"], False, None)
    assert ticked(f"/watches/{saved.id}/edit/") == chosen


@pytest.mark.parametrize(("field", "model"), [("sources", Source), ("categories", Category)])
def test_deleting_what_a_watch_filters_by_never_widens_it(watch, client, field, model):
    address = f"/watches/{watch.id}/edit/"
    first, last = model.objects.values_list("id", flat=True).order_by("id")[:2]
    client.post(address, FORM | {field: [first, last]})
    for deleted in (first, last):
        model.objects.filter(id=deleted).delete()
        assert getattr(Watch.objects.get(), field) == [last]

    ticked = etree.HTML(client.get(address).text).xpath(
        f"//input[@name='{field}'][@checked]/@value"
    )
    assert client.post(address, FORM | {field: ticked}, follow=True).status_code == 200
    assert getattr(Watch.objects.get(), field) == [last]


def test_limits(watch, client, monkeypatch):
    monkeypatch.setattr(watches, "MOST_WATCHES", 1)
    assert "You can have 1 watches" in client.post("/watches/new/", FORM, follow=True).text
    monkeypatch.setattr(outbox, "MOST_ASKED_AN_HOUR", 2)
    Watch.objects.update(webhook=HOOKS)
    for _ in range(3):
        answer = client.post(f"/watches/{watch.id}/change/", {"do": "test"}, follow=True)
    assert "2 messages an hour" in answer.text
    assert (Watch.objects.count(), Delivery.objects.count()) == (1, 2)


def test_the_briefing_holds_what_is_new_and_watches_and_can_be_mailed(
    demo, client, reader, letters
):
    client.force_login(reader)
    rising = "market-fire"
    client.post("/watches/new/", FORM | {"query": f'"{demo.keyword(rising)}"', "name": "Của tôi"})
    briefing = client.get("/briefing/").context["briefing"]
    assert briefing.title == "Daily briefing"
    assert briefing.watched[0].stories[0].best.id in demo.article_ids(rising)
    assert any(row.headline.central.id in demo.article_ids(rising) for row in briefing.changes.new)
    answer = client.get("/api/briefing").json()
    assert len(answer["new"]) == len(briefing.changes.new)
    assert not {t["story"] for t in answer["rising"]} & {s["id"] for s in answer["stories"]}

    week = client.get("/briefing/?hours=168").context["briefing"]
    client.post("/briefing/mail/?hours=168")
    outbox.send_due()
    [letter] = letters
    assert letter["Subject"].startswith("Weekly briefing")
    text = letter.get_body(["plain"]).get_content()
    assert "Của tôi" in text and week.changes.new[0].headline.text in text

    assert (
        "next one" in client.post("/briefing/subscribe/", {"days": 7, "hour": 6}, follow=True).text
    )
    assert (
        "next one"
        not in client.post("/briefing/subscribe/", {"days": 0, "hour": 6}, follow=True).text
    )
