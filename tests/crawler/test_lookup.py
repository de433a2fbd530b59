import pytest

from crawler import lookup
from crawler.models import Source
from crawler.outlets.fields import ArticleFields
from crawler.store import store

ADDRESS = "https://kinhte.bao.example/gia-gao-tang-manh-1234.html"


def test_an_address_on_a_subdomain_belongs_to_the_source_that_collects_it(site, sleeps):
    source = Source.objects.create(name="Báo Mẫu", host="bao.example", feeds_only=True)
    store(source, [ArticleFields(ADDRESS, "Giá gạo tăng mạnh")])
    assert lookup.stored_at(f"{ADDRESS}?utm_source=zalo").title == "Giá gạo tăng mạnh"
    with pytest.raises(lookup.NotRead, match="feeds only"):
        lookup.fetch(ADDRESS)

    own = Source.objects.create(name="Kinh tế", host="kinhte.bao.example")
    assert lookup.source_at(ADDRESS) == own
    assert lookup.source_at("https://tinbao.example/") is None


def test_a_shipped_outlet_has_no_subdomains(db):
    assert lookup.source_at("https://m.vnexpress.net/").host == "vnexpress.net"
    assert lookup.source_at("https://shop.vnexpress.net/") is None
