import pytest

from crawler import schedule
from crawler.models import Article, Category, Source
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
