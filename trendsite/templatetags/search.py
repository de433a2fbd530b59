"""Marks a search's matches in a page: {% load search %}."""

from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from analytics.findings.search.matching import Search
from analytics.text.highlights import marked
from trendsite.web.provenance import expiry_notice

register = template.Library()
register.simple_tag(expiry_notice)


@register.simple_tag(takes_context=True)
def highlighted(context: template.Context, text: str) -> SafeString:
    """Marks the matches of the context's `search`. Without one, the text stays as it is."""
    search = context.get("search")
    parts = marked(str(text), search.phrases) if isinstance(search, Search) else [(text, False)]
    return mark_safe(
        "".join(format_html("<mark>{}</mark>", p) if hit else escape(p) for p, hit in parts)
    )
