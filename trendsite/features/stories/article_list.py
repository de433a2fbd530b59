"""Lists a page of a story's or a storyline's articles, with reprints under their originals."""

from typing import Any

from django.http import HttpRequest

from analytics.findings.stories.headlines import shown_articles
from analytics.findings.tones.queries import article_tones
from analytics.store.story_columns import StoryColumns
from analytics.store.table import ArticleTable
from trendsite.web import page


def article_list(
    request: HttpRequest, folded: list[list[int]], articles: ArticleTable, columns: StoryColumns
) -> dict[str, Any]:
    """Builds the context of stories/article_list.html."""
    listed = page.paginate(request, folded)
    shown = shown_articles(article for copies in listed for article in copies)
    return {
        "page": listed,
        "lines": [(shown[first], [shown[id] for id in copies]) for first, *copies in listed],
        "article_tones": article_tones(first for first, *_copies in listed),
        "routine": set(articles.id[columns.routine].tolist()),
    }
