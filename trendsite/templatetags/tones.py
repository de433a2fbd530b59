"""Shows an article's tone in a list, with an editor's buttons: {% load tones %}."""

from typing import Any

from django import template
from django.template import RequestContext

from analytics.findings.articles.listing import ArticleLine
from crawler.models import Article
from trendsite.features.articles.tone_page import mark

register = template.Library()


@register.inclusion_tag("tones/mark.html", takes_context=True)
def tone_mark(
    context: RequestContext, article: ArticleLine | Article, in_full: bool = False
) -> dict[str, Any]:
    """A list of anything but `ArticleLine`s needs their `article_tones` in its context."""
    if isinstance(article, ArticleLine):
        return mark(context.request, article.id, article.tone, in_full)
    return mark(context.request, article.id, context["article_tones"].get(article.id), in_full)
