"""Builds the masthead's links from the features."""

from typing import Any, NamedTuple

from django.http import HttpRequest
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from trendsite.web.feature import features
from trendsite.web.links import link


class Entry(NamedTuple):
    label: str | Promise
    pages: list[str]  # the one it leads to, then those that belong under it
    kept: tuple[str, ...] = ()  # the parameters that follow the reader there


API = Entry(_("API"), ["api:openapi-view"])
ACCOUNT = [
    Entry(_("Your account"), ["account", "password_change"]),
    Entry(_("API tokens"), ["tokens"]),
]
ADMIN = Entry(_("Admin"), ["admin:index"])


def entries(menu: str) -> list[Entry]:
    return [
        Entry(one.title, [one.opens, *one.also, *(str(page.name) for page in one.pages)], one.keeps)
        for one in features().values()
        if one.menu == menu
    ]


def sections(request: HttpRequest) -> dict[str, Any]:
    more = _links(request, [*entries("more"), API])
    return {
        "sections": _links(request, entries("main")),
        "more": more,
        "in_more": any(current for _label, _address, current in more),
    }


def account_menu(request: HttpRequest) -> dict[str, Any]:
    user = request.user
    own = ACCOUNT if user.is_authenticated else []
    admin = [ADMIN] if user.is_staff or not user.is_authenticated else []
    links = _links(request, entries("account") + own + admin)
    return {"links": links, "user": user, "request": request}


def _links(request: HttpRequest, entries: list[Entry]) -> list[tuple[str | Promise, str, bool]]:
    current = request.resolver_match.view_name if request.resolver_match else None
    links = []
    for label, pages, kept in entries:
        address = link(pages[0], None, **{name: request.GET.getlist(name) for name in kept})
        links.append((label, address, current in pages))
    return links
