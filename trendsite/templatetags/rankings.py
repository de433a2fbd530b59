"""Draws ranked lists with a bar under each row: {% load rankings %}."""

from collections.abc import Sequence
from urllib.parse import quote_plus

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from analytics.findings.keywords.queries import RankedKeyword
from analytics.findings.trends.rising_keywords import RisingKeyword
from analytics.store.scope import Scope
from trendsite.web import wording
from trendsite.web.links import link

register = template.Library()


@register.simple_tag
def bar(value: float, most: float, colour: str = "currentColor") -> SafeString:
    return format_html(
        '<svg aria-hidden="true"><rect width="{}%" height="100%" fill="{}"/></svg>',
        f"{100 * value / (most or 1):.1f}",
        colour,
    )


@register.simple_tag
def keyword_ranking(
    keywords: Sequence[RankedKeyword], scope: Scope, colour: str = "currentColor"
) -> SafeString:
    """Renders the list in Python, since a template is slow over hundreds of rows."""
    timeline, articles = link("keyword", scope), link("articles", scope)
    rows = format_html_join(
        "",
        '<li><a href="{0}&amp;q={2}" lang="vi">{3}</a>{5}'
        '<a class="number" href="{1}&amp;keyword={2}">{4}</a></li>',
        (
            (
                timeline,
                articles,
                quote_plus(keyword.text),
                keyword.text,
                wording.number(keyword.articles),
                bar(keyword.points, keywords[0].points, colour),
            )
            for keyword in keywords
        ),
    )
    return format_html('<ol class="ranking">{}</ol>', rows)


@register.simple_tag
def rising_ranking(keywords: Sequence[RisingKeyword], scope: Scope) -> SafeString:
    timeline, articles = link("keyword", scope), link("articles", scope, keyword_in="head")
    new = _("New")
    rows = format_html_join(
        "",
        '<li><a href="{0}&amp;q={2}" lang="vi">{3}</a><span class="rise">{5}</span>'
        '<a class="number" href="{1}&amp;keyword={2}">{4}</a></li>',
        (
            (
                timeline,
                articles,
                quote_plus(one.rise.keyword),
                one.rise.keyword,
                wording.number(one.articles),
                new if one.rise.is_new else f"{wording.rough(one.rise.times)}×",
            )
            for one in keywords
        ),
    )
    return format_html('<ol class="ranking">{}</ol>', rows)
