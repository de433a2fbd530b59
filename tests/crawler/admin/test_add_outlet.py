from datetime import date

import pytest

from crawler import schedule
from crawler.models import Article, Category, Source
from crawler.spiders import politeness
from crawler.spiders import preview as spider
from tests.newspaper import HOST

ADD = "/admin/crawler/source/add/"
FEED = f"https://{HOST}/the-gioi.rss"

pytestmark = pytest.mark.usefixtures("sleeps")


def preview(client, address):
    return client.post(ADD, {"address": address})


def save(client, shown, **fields):
    signed = shown.context["signed_preview"]
    return client.post(ADD, {"preview": signed, "name": "Báo Mẫu", "feeds": [FEED]} | fields)


@pytest.mark.parametrize("address", [HOST, FEED])
def test_from_an_address_to_articles_in_the_chosen_category(admin_client, site, address):
    site.publish("Nước sạch &lt;script&gt; về xã")
    shown = preview(admin_client, address)
    assert "cấp nước sạch cho ba xã" in shown.text and "<script> về" not in shown.text
    assert not Source.objects.filter(host=HOST).exists() and not Article.objects.exists()

    assert save(admin_client, shown).status_code == 302
    schedule.run_work(*schedule.due_work())
    assert Article.objects.get().source.name == "Báo Mẫu"


def test_sections_are_proposed_and_the_admins_choice_is_kept(admin_client, site):
    site.publish("Một")
    shown = preview(admin_client, FEED)
    (field,) = shown.context["form"].section_fields()
    assert (field.label, field.initial.name) == ("Thế giới", "Thế giới")
    save(admin_client, shown, section0=Category.objects.get(name="Du lịch").id, feeds_only="on")
    schedule.run_work(*schedule.due_work())
    assert Article.objects.values_list("section__category__name", "body").get() == ("Du lịch", "")


def test_a_feed_on_another_host_belongs_to_its_articles_host(admin_client, site, settings):
    settings.MIRRORS |= {"tin.example": site.address}
    site.publish("Một")
    shown = preview(admin_client, "https://tin.example/the-gioi.rss")
    assert shown.context["form"].preview["host"] == HOST


def test_a_feed_that_is_not_advertised_is_found_at_a_usual_address(admin_client, site):
    site.publish("Một")
    site.answer("/", (200, {}, "<html><p>Chào</p></html>"))
    site.answer("/feed", (200, {}, site.usual("/the-gioi.rss")))
    (feed,) = preview(admin_client, HOST).context["form"].preview["feeds"]
    assert (feed["url"], feed["items"]) == (f"https://{HOST}/feed", 1)


def test_a_source_made_by_an_import_gains_the_feed(admin_client, site):
    imported = Source.objects.create(name=HOST, host=HOST)
    site.publish("Một")
    save(admin_client, preview(admin_client, FEED))
    assert imported.feeds.get().url == FEED and schedule.due_work() == [imported.id]


@pytest.mark.parametrize(
    ("address", "reason"),
    [
        (HOST, "No articles were found"),
        (f"{HOST}/khong-co", "answered 404"),
        ("khac.example", "has no mirror"),
        (f"ftp://{HOST}/", "http or https"),
        ("không phải địa chỉ", "valid URL"),
    ],
)
def test_says_why_an_address_gives_nothing(admin_client, site, address, reason):
    shown = preview(admin_client, address)
    assert reason in shown.text and not shown.context["form"]


def test_a_shipped_outlet_leads_to_its_page_without_a_request(admin_client, site):
    shown = preview(admin_client, "https://www.tuoitre.vn/the-gioi.htm")
    assert shown.url == f"/admin/crawler/source/{Source.objects.get(parser='tuoitre').id}/change/"


def test_only_what_was_previewed_can_be_saved(admin_client, site):
    site.publish("Một")
    shown = preview(admin_client, FEED)
    assert save(admin_client, shown, feeds=["https://khac.example/"]).context["form"].errors
    assert save(admin_client, shown, preview="altered").status_code == 400
    assert not Source.objects.filter(host=HOST).exists()


@pytest.mark.parametrize("parser", ["generic", "tuoitre"])
def test_an_address_that_redirects_into_a_source_changes_nothing(
    admin_client, site, settings, parser
):
    source = Source.objects.create(name="Báo Gốc", host=HOST, parser=parser)
    settings.MIRRORS |= {"cu.example": site.address}
    site.answer("/bao-cu", (301, {"Location": f"https://{HOST}/"}))
    site.publish("Một")
    shown = preview(admin_client, "cu.example/bao-cu")
    assert "leads to Báo Gốc, which is already a source" in shown.text
    source.refresh_from_db()
    assert not shown.context["form"] and source.paused and "/the-gioi.rss" not in site.paths


def test_adding_a_source_again_keeps_its_name_and_feeds_only(admin_client, site):
    source = Source.objects.create(name="Báo Gốc", host=HOST, feeds_only=True)
    site.publish("Một")
    shown = preview(admin_client, FEED)
    assert "Báo Gốc is already a source" in shown.text and not site.article_paths
    save(admin_client, shown)
    source.refresh_from_db()
    assert (source.name, source.feeds_only, source.feeds.get().url) == ("Báo Gốc", True, FEED)


def test_a_long_crawl_delay_is_kept_and_less_is_read(admin_client, site, sleeps, monkeypatch):
    for module in (spider, politeness):
        monkeypatch.setattr(module, "is_paced", lambda host: True)
    monkeypatch.setattr(spider, "monotonic", lambda: sum(sleeps))
    site.answer("/robots.txt", (200, {}, "User-agent: *\nCrawl-delay: 20\n"))
    site.publish("Phà nghỉ")
    shown = preview(admin_client, HOST)
    assert (site.paths, sleeps) == (["/robots.txt", "/", "/the-gioi.rss"], [20, 20])
    assert "Phà nghỉ" in shown.text and "20 seconds between requests" in shown.text
    assert save(admin_client, shown).status_code == 302


@pytest.mark.parametrize("parser", ["generic", "vietnamnet"])
def test_a_feeds_order_of_dates_can_be_set(admin_client, site, parser):
    source = Source.objects.create(
        name="Báo Mẫu", host=HOST, parser=parser, paused=False, feeds_only=True
    )
    feed = source.feeds.create(url=FEED)
    item = "<title>Một</title><link>/tin-1000001.html</link><pubDate>1/2/2025 06:30</pubDate>"
    site.answer("/the-gioi.rss", (200, {}, f"<rss><channel><item>{item}</item></channel></rss>"))
    fields = {"name": source.name, "parser": parser, "interval": 15, "feeds_only": "on"}
    fields |= {"sections-TOTAL_FORMS": 0, "sections-INITIAL_FORMS": 0}
    fields |= {"feeds-TOTAL_FORMS": 1, "feeds-INITIAL_FORMS": 1, "feeds-0-id": feed.id}
    fields |= {"feeds-0-url": FEED, "feeds-0-date_order": "month"}
    assert (
        admin_client.post(f"/admin/crawler/source/{source.id}/change/", fields).status_code == 302
    )
    schedule.run_work(source.id)
    assert Article.objects.get().day == date(2025, 1, 2)


def test_a_mapping_covers_the_sub_sections_that_pages_name(admin_client, site):
    path = site.publish("Một")
    head = '<head><meta property="article:section" content="Trung Đông">'
    site.answer(path, (200, {}, site.usual(path).replace("<head>", head)))
    shown = preview(admin_client, FEED)
    (field,) = (f for f in shown.context["form"].section_fields() if f.label == "Thế giới")
    save(admin_client, shown, **{field.name: Category.objects.get(name="Du lịch").id})
    schedule.run_work(*schedule.due_work())
    assert Article.objects.exclude(body="").get().section.category.name == "Du lịch"
