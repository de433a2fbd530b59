from urllib.parse import urlsplit

from django.urls import resolve

from benchmarks.speed import addresses
from trendsite.web.api.urls import patterns as routes
from trendsite.web.feature import features

NOT_FOR_READING = {
    *["mail_briefing", "subscribe", "change_watch", "edit_story", "rename_topic", "save"],
    *["join_storyline", "change_report", "correct_tone", "check", "api-root"],
}


def test_it_names_every_page_and_route(demo, admin_user):
    values = addresses.arguments(admin_user)
    every = " ".join(addresses.GROUPS.values()).format(
        **values | dict.fromkeys(["commonest", "name", "person"], "")
    )
    named = {resolve(urlsplit(address).path).func for address in every.split()}
    pages = [page for feature in features().values() for page in feature.pages]
    assert {p.name for p in [*pages, *routes] if p.callback not in named} == NOT_FOR_READING
