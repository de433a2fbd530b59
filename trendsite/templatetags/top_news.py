"""Links the rows of the front page and the briefing: {% load top_news %}."""

from django import template

from analytics.findings.top_news.queries import Row
from analytics.store.scope import Scope
from trendsite.web.links import link

register = template.Library()


@register.simple_tag
def row_articles(row: Row, scope: Scope) -> str:
    return link("articles", scope, event=row.article_ids[0])


@register.simple_tag
def row_page(row: Row, scope: Scope) -> str:
    """Links to its storyline or story, which then opens on the row's headline."""
    if row.storyline and not row.headline.name:
        return link("storyline", None, row.storyline, headline=row.headline.central.id)
    if row.story:
        return link("story", None, row.story, headline=row.headline.central.id)
    return row_articles(row, scope)
