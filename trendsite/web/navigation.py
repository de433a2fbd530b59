"""Arranges the site by the reader's question. Each entry of the masthead has pages as its views."""

from typing import Any, NamedTuple

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from trendsite.web.feature import Words, features
from trendsite.web.links import link
from trendsite.web.scope_form import FILTER_PARAMETERS, SCOPE_PARAMETERS


class View(NamedTuple):
    label: Words
    page: str
    kept: tuple[str, ...] = ()  # the parameters that follow the reader there
    holds: tuple[str, ...] = ()  # the features whose other pages stand under it


class Link(NamedTuple):
    label: Words
    address: str
    current: str  # the value of aria-current, or ""


# An entry opens its first view.
MASTHEAD: list[tuple[Words, list[View]]] = [
    (
        _("Now"),
        [
            View(_("Top news"), "home", SCOPE_PARAMETERS),
            View(_("Briefing"), "briefing"),
            View(_("Bursts"), "bursts", SCOPE_PARAMETERS),
            View(_("Graph"), "graph", SCOPE_PARAMETERS),
        ],
    ),
    (
        _("Events"),
        [
            View(_("All events"), "stories", SCOPE_PARAMETERS, ("stories", "storylines")),
            View(_("Coverage"), "coverage", SCOPE_PARAMETERS),
        ],
    ),
    (
        _("Subjects"),
        [
            View(_("The week"), "topics", SCOPE_PARAMETERS, ("topics",)),
            View(_("The year"), "themes", FILTER_PARAMETERS, ("themes",)),
            View(_("Related words"), "related", SCOPE_PARAMETERS),
        ],
    ),
    (_("Who and where"), [View(_("Names"), "names", SCOPE_PARAMETERS, ("names",))]),
    (
        _("My desk"),
        [
            View(_("Search"), "search"),
            View(_("Compare"), "compare", FILTER_PARAMETERS),
            View(_("Report"), "report", holds=("report",)),
            View(_("Watches"), "watches", holds=("watches",)),
            View(_("For you"), "for_you", holds=("for_you",)),
            View(_("Export"), "export", SCOPE_PARAMETERS),
        ],
    ),
]
FOOTER = [View(_("Status"), "status"), View(_("API"), "api:openapi-view")]
ACCOUNT = [View(_("Your account"), "account"), View(_("API tokens"), "tokens")]
ADMIN = View(_("Admin"), "admin:index")


def masthead(request: HttpRequest) -> dict[str, list[Link]]:
    """Links to every entry, and to the views of the one that the reader is in."""
    entries, shown = [], []
    for label, views in MASTHEAD:
        found = links(request, views)
        is_here = any(one.current for one in found)
        entries.append(Link(label, found[0].address, "true" if is_here else ""))
        if is_here and len(views) > 1:
            shown = found
    return {"entries": entries, "views": shown}


def account_menu(request: HttpRequest) -> dict[str, Any]:
    user = request.user
    own = ACCOUNT if user.is_authenticated else []
    admin = [ADMIN] if user.is_staff or not user.is_authenticated else []
    return {"links": links(request, own + admin), "user": user, "request": request}


def links(request: HttpRequest, views: list[View]) -> list[Link]:
    here = request.resolver_match.view_name if request.resolver_match else None
    has_own_view = any(view.page == here for view in views)
    found = []
    for label, page, kept, holds in views:
        address = link(page, None, **{name: request.GET.getlist(name) for name in kept})
        held = (one.name for feature in holds for one in features()[feature].pages)
        is_under = not has_own_view and here in held
        found.append(Link(label, address, "page" if page == here else "true" if is_under else ""))
    return found
