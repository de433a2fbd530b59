"""The walk of `test_nothing_blocked_shows`, after articles were deleted instead of blocked."""

import pytest
from django.urls import get_resolver

from analytics.pipeline import runner
from crawler import removal
from crawler.models import Article
from tests.trendsite import test_nothing_blocked_shows as site


@pytest.mark.long
def test_nothing_deleted_shows(demo, admin_client, admin_user, tmp_path):
    secret = site.find_secret(demo)
    site.furnish(admin_user, secret)
    arguments = site.path_arguments(secret)
    addresses = site.more_addresses(secret)
    for route, name in site.patterns(get_resolver().url_patterns):
        if name != "name_edits":  # it lists what editors typed, and no article's words
            addresses += site.addresses_of(route, name, arguments)

    first = Article.objects.order_by("day").first()
    assert removal.remove(Article.objects.filter(id__in=secret.articles)) == len(secret.articles)
    assert removal.remove(Article.objects.filter(day=first.day))  # a day is left empty

    texts = site.walk(admin_client, addresses) | site.exports(tmp_path)
    found = {address: site.leaks(secret, address, text) for address, text in texts.items()}
    assert {address: marks for address, marks in found.items() if marks} == {}
    assert runner.run_all() == {}
