from django import template
from django.template import RequestContext

from trendsite.features.for_you import saves

register = template.Library()


@register.simple_tag(takes_context=True)
def is_saved(context: RequestContext, article_id: int) -> bool:
    """Says whether the reader has saved an article, in one query for the whole page."""
    request = context.request
    if not hasattr(request, "saved_articles"):
        request.saved_articles = saves.marked(request.user)  # type: ignore[attr-defined, arg-type]
    return article_id in request.saved_articles  # type: ignore[attr-defined]
