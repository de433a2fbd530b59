"""Offers the tags and filters that pages share: {% load pages %}."""

import re
from typing import Any

from django import template
from django.conf import settings
from django.core.paginator import Page
from django.template import RequestContext
from django.utils.html import conditional_escape, format_html
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from analytics.store.scope import Scope
from crawler import gaps
from trendsite.web import links, navigation, scope_bar, wording
from trendsite.web.charts import style
from trendsite.web.charts.sparkline import sparkline
from trendsite.web.page import provenance_of

register = template.Library()

register.filter("day", wording.day)
register.filter("month", wording.month)
register.filter("moment", wording.moment)
register.filter("period", wording.period)
register.filter("number", wording.number)
register.filter("share", wording.share)
register.filter("excerpt", wording.excerpt)
register.filter("rough", wording.rough)
register.filter("article_count", wording.article_count)
register.filter("describe", scope_bar.describe)
register.filter("outlet_link", links.outlet_link)
register.simple_tag(links.link)
register.simple_tag(sparkline)


@register.filter
def vi(text: object) -> str:
    """Marks a headline, keyword or name as Vietnamese, for use inside a translated sentence."""
    return format_html('<span lang="vi">{}</span>', text)


@register.filter
def quotes_vi(sentence: str) -> str:
    """Marks what a finished sentence quotes as Vietnamese."""
    escaped = conditional_escape(sentence)
    return mark_safe(re.sub("“([^“”<>]+)”", r'“<span lang="vi">\1</span>”', escaped))


@register.simple_tag(takes_context=True)
def changed(context: RequestContext, **changes: object) -> str:
    return links.changed(context.request, **changes)


@register.simple_tag
def is_demo() -> bool:
    return settings.DEMO


@register.inclusion_tag("masthead/stale_notice.html")
def stale_notice() -> dict[str, Any]:
    return {"since": gaps.stale_since(), "failing": gaps.failing_sources()}


@register.inclusion_tag("masthead/navigation.html", takes_context=True)
def masthead(context: RequestContext) -> dict[str, Any]:
    return navigation.masthead(context.request)


@register.inclusion_tag("masthead/links.html", takes_context=True)
def footer_links(context: RequestContext) -> dict[str, Any]:
    return {"links": navigation.links(context.request, navigation.FOOTER)}


@register.inclusion_tag("masthead/account_menu.html", takes_context=True)
def account_menu(context: RequestContext, unread: int) -> dict[str, Any]:
    return {**navigation.account_menu(context.request), "unread": unread}


@register.inclusion_tag("partials/scope_bar.html", takes_context=True, name="scope_bar")
def show_scope_bar(
    context: RequestContext, scope: Scope, hourly: bool = False, weekly: bool = False
) -> dict[str, Any]:
    return {**scope_bar.scope_bar(context.request, scope, hourly), "weekly": weekly}


@register.inclusion_tag("partials/kept_fields.html", takes_context=True)
def kept_fields(context: RequestContext, *replaced: str) -> dict[str, Any]:
    """Carries every parameter along in a form, but those that the form itself sets."""
    return {"fields": scope_bar.kept_fields(context.request, *replaced)}


@register.inclusion_tag("partials/kept_fields.html", takes_context=True)
def chosen_scope(context: RequestContext) -> dict[str, Any]:
    """Carries the dates and filters that the reader chose to a form that leads elsewhere."""
    scope = context.get("scope")
    return {"fields": scope_bar.chosen_fields(context.request, scope) if scope else []}


@register.inclusion_tag("partials/chart.html", takes_context=True, name="chart")
def show_chart(context: RequestContext, chart: style.Chart) -> dict[str, Any]:
    request = context.request
    first = not hasattr(request, "has_chart")
    request.has_chart = True  # type: ignore[attr-defined]
    return {
        "chart": chart,
        "provenance": provenance_of(context),
        "hatched": style.is_hatched(chart.figure),
        "download": links.changed(request, download=chart.name),
        "needs_scripts": first,
    }


@register.inclusion_tag("partials/pagination.html", takes_context=True)
def pagination(context: RequestContext, page: Page, anchor: str = "") -> dict[str, Any]:
    def address(number: int) -> str:
        return links.changed(context.request, page=number) + (anchor and f"#{anchor}")

    numbers = page.paginator.get_elided_page_range(page.number, on_each_side=1, on_ends=1)
    return {
        "page": page,
        "previous": page.has_previous() and address(page.number - 1),
        "next": page.has_next() and address(page.number + 1),
        "numbers": [(n, isinstance(n, int) and address(n)) for n in numbers],
    }


@register.simple_block_tag
def method(content: str) -> str:
    """Folds an explanation behind "How is this measured?"."""
    return format_html(
        '<details class="method"><summary>{}</summary><div>{}</div></details>',
        _("How is this measured?"),
        content,
    )


@register.simple_block_tag
def empty_state(content: str, title: str) -> str:
    """Says why there is nothing to show; the content says what to do."""
    return format_html('<div class="empty"><h3>{}</h3><div>{}</div></div>', title, content)
