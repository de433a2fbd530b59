import pytest
from django.core.management import CommandError, call_command
from django.utils import translation

from crawler import schedule
from crawler.models import Article, Source
from tests.newspaper import HOST, titles

pytestmark = pytest.mark.usefixtures("sleeps")


@pytest.mark.parametrize("address", [HOST, f"https://{HOST}/the-gioi.rss"])
def test_an_outlet_is_added_switched_on_and_mapped(site, capsys, address):
    site.publish("Một")
    call_command("add_source", address)
    assert f"{HOST} is added and switched on." in capsys.readouterr().out
    schedule.run_work(*schedule.due_work())
    article = Article.objects.get()
    assert article.body and article.source.host == HOST


def test_feeds_only_opens_no_page_and_outlasts_a_second_adding(site):
    site.publish("Một")
    call_command("add_source", f"{HOST}/the-gioi.rss", "--feeds-only")
    call_command("add_source", HOST)
    schedule.run_work(*schedule.due_work())
    assert Article.objects.values_list("title", "section__category__name").get() == (
        "Một",
        "Thế giới",
    )
    assert Source.objects.get(host=HOST).feeds.count() == 1 and not site.article_paths


def test_feeds_only_is_refused_for_a_site_without_a_feed(site):
    site.answer("/", (200, {}, f'<a href="{site.publish("Một")}">Một</a>'))
    for path in ("/rss/home.rss", "/rss.xml"):
        site.answer(path, 404)
    with pytest.raises(CommandError, match="has no feed"):
        call_command("add_source", HOST, "--feeds-only")
    assert not Source.objects.filter(host=HOST).exists()


def test_a_shipped_outlet_is_switched_on_without_a_request(site):
    call_command("add_source", "www.tuoitre.vn", "--feeds-only")
    source = Source.objects.get(parser="tuoitre")
    assert (source.name, source.paused, source.feeds_only) == ("Tuổi Trẻ", False, True)


@pytest.mark.parametrize(
    ("address", "reason"), [("báo mẫu", "not a web address"), (f"{HOST}/khong-co", "404")]
)
def test_says_why_nothing_is_added(site, address, reason):
    with pytest.raises(CommandError, match=reason):
        call_command("add_source", address)
    assert not Source.objects.filter(host=HOST).exists()


def test_the_top_of_a_slow_feed_is_collected_whatever_its_dates(site):
    for weeks in range(12):
        site.publish(f"Tuần {weeks}", hours_ago=1 + weeks * 7 * 24)
    call_command("add_source", HOST)
    schedule.run_work(*schedule.due_work())
    assert titles() == {f"Tuần {weeks}" for weeks in range(10)}


def test_it_speaks_english_as_the_other_commands_do(site):
    with translation.override("vi"), pytest.raises(CommandError, match="No articles were found"):
        call_command("add_source", HOST)
