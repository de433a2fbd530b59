"""Draws the parts of a report: {% load reports %}."""

import re

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from analytics.findings.reports.report import Report, Tally
from trendsite.reports import handout

register = template.Library()
register.filter("reach", handout.reach)
register.filter("title_of", handout.title_of)
register.filter("label", lambda standing: handout.STANDINGS[standing])


@register.filter
def news_vi(sentence: str, report: Report) -> SafeString:
    """Marks the names and the worst headline in one of the report's sentences as Vietnamese."""
    news = [*map(handout.title_of, report.worst[:1]), *(voice.name for voice in report.voices)]
    parts = re.split(f"({'|'.join(map(re.escape, news))})", sentence)
    pairs = zip(parts[1::2], parts[2::2], strict=True)
    return format_html("{}{}", parts[0], format_html_join("", '<span lang="vi">{}</span>{}', pairs))


@register.simple_tag
def tone_bar(tally: Tally, most: int) -> SafeString:
    """Draws the rated mentions side by side, in a bar whose full width is `most`."""
    widths = (
        (tone.name.lower(), f"{100 * tally.standings[tone] / (most or 1):.1f}")
        for tone in handout.TONES
    )
    parts = format_html_join("", '<i class="standing {}" style="width:{}%"></i>', widths)
    return format_html('<span class="tone-bar" aria-hidden="true">{}</span>', parts)
