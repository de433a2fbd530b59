"""The masthead: five questions, each with its pages as views."""

import pytest
from django.urls import resolve
from django.utils import translation

from trendsite.web import navigation


def masthead(rf, address):
    request = rf.get(address)
    request.resolver_match = resolve(request.path)
    with translation.override("en"):
        found = navigation.masthead(request)
        return {name: {str(one.label): one for one in links} for name, links in found.items()}


def marked(links):
    return {label: one.current for label, one in links.items() if one.current}


@pytest.mark.parametrize(
    ("address", "entry", "view"),
    [
        ("/", "Now", {"Top news": "page"}),
        ("/bursts/", "Now", {"Bursts": "page"}),
        ("/storylines/7/", "Events", {"All events": "true"}),
        ("/themes/3/", "Subjects", {"The year": "true"}),
        ("/names/edits/", "Who and where", {}),
        ("/watches/new/", "My desk", {"Watches": "true"}),
    ],
)
def test_a_page_marks_its_entry_and_its_view(rf, address, entry, view):
    found = masthead(rf, address)
    assert len(found["entries"]) == 5
    assert marked(found["entries"]) == {entry: "true"}
    assert marked(found["views"]) == view


def test_dates_and_filters_follow_the_reader_where_they_mean_the_same(rf):
    found = masthead(rf, "/topics/?day=2025-11-06&source=2&page=3")
    assert found["entries"]["Events"].address == "/stories/?day=2025-11-06&source=2"
    assert found["views"]["The year"].address == "/themes/?source=2"


@pytest.mark.parametrize("language", ["en", "vi"])
def test_no_two_entries_or_views_share_a_label(language):
    with translation.override(language):
        labels = [str(label) for label, _views in navigation.MASTHEAD]
        labels += [str(view.label) for _label, views in navigation.MASTHEAD for view in views]
    assert len(set(labels)) == len(labels)
