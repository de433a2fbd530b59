"""The masthead's links."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from trendsite.web.links import link
from trendsite.web.scope_form import FILTER_PARAMETERS, TIME_PARAMETERS


@dataclass(frozen=True)
class Entry:
    label: str | Promise
    pages: list[str]  # the one it leads to, then those that belong under it
    kept: tuple[str, ...] = ()  # the parameters that follow the reader there


SCOPE = (*TIME_PARAMETERS, *FILTER_PARAMETERS)
SECTIONS = [
    Entry(_("Trends"), ["home"], SCOPE),
    Entry(_("Stories"), ["stories", "story"], SCOPE),
    Entry(_("Topics"), ["topics", "topic"], SCOPE),
    # These two are about months, which one day's dates would hide.
    Entry(_("Themes"), ["themes", "theme"], tuple(FILTER_PARAMETERS)),
    Entry(_("Compare"), ["compare"], tuple(FILTER_PARAMETERS)),
]
MORE = [
    Entry(_("Bursts"), ["bursts"], SCOPE),
    Entry(_("Coverage"), ["coverage"], SCOPE),
    Entry(_("Graph"), ["graph", "related"], SCOPE),
    Entry(_("Briefing"), ["briefing"]),
    Entry(_("Report"), ["report"]),
    Entry(_("Export"), ["export"], SCOPE),
    Entry(_("Status"), ["status"]),
    Entry(_("API"), ["api:openapi-view"]),
]
DESK = [Entry(_("For you"), ["for_you", "saved"]), Entry(_("Watches"), ["watches"])]
ACCOUNT = [
    Entry(_("Your account"), ["account", "password_change"]),
    Entry(_("API tokens"), ["tokens"]),
]
ADMIN = Entry(_("Admin"), ["admin:index"])


def sections(request: HttpRequest) -> dict[str, Any]:
    more = _links(request, MORE)
    return {
        "sections": _links(request, SECTIONS),
        "more": more,
        "in_more": any(current for _label, _address, current in more),
    }


def account_menu(request: HttpRequest) -> dict[str, Any]:
    user = request.user
    own = ACCOUNT if user.is_authenticated else []
    admin = [ADMIN] if user.is_staff or not user.is_authenticated else []
    return {"links": _links(request, DESK + own + admin), "user": user, "request": request}


def _links(request: HttpRequest, entries: list[Entry]) -> list[tuple[str | Promise, str, bool]]:
    current = request.resolver_match.view_name if request.resolver_match else None
    links = []
    for entry in entries:
        kept = {name: request.GET.getlist(name) for name in entry.kept}
        links.append((entry.label, link(entry.pages[0], None, **kept), current in entry.pages))
    return links
