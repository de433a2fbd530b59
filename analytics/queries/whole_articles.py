"""Articles with their text and findings, streamed, for exports."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, islice

from django.db.models import Q

from analytics.models.days import filing_day
from analytics.queries import table
from analytics.queries.keywords import article_keywords
from analytics.queries.scope import UNCATEGORISED, Scope
from analytics.queries.story_columns import story_columns
from analytics.queries.visible import visible_articles
from crawler.models import Article

AT_ONCE = 500


@dataclass(frozen=True)
class WholeArticle:
    article: Article
    keywords: list[str]
    story: int | None


def whole_articles(scope: Scope, n: int, *, any_date: bool) -> Iterator[WholeArticle]:
    """By day and id, analysed or not. With `any_date` the undated come too."""
    stored = Article.objects.filter(_filters(scope, any_date)).order_by("day", "id")
    articles = stored.select_related("source", "section__category").iterator(chunk_size=AT_ONCE)
    for day, of_day in groupby(articles, lambda article: filing_day(article.pk, article.day)):
        analysed = table.load(scope.over(day, day), "top")
        keywords = article_keywords(analysed, n)
        stories = dict(
            zip(analysed.id.tolist(), story_columns(analysed).story.tolist(), strict=True)
        )
        for article in _visible(of_day):
            yield WholeArticle(
                article, keywords.get(article.pk, []), stories.get(article.pk) or None
            )


def _visible(articles: Iterator[Article]) -> Iterator[Article]:
    while some := list(islice(articles, AT_ONCE)):
        visible = visible_articles(article.pk for article in some)
        yield from (article for article in some if article.pk in visible)


def _filters(scope: Scope, any_date: bool) -> Q:
    filters = Q() if any_date else Q(day__range=(scope.first_day, scope.last_day))
    if scope.sources:
        filters &= Q(source__in=scope.sources)
    if scope.categories:
        in_category = Q(section__category__in=scope.categories)
        if UNCATEGORISED in scope.categories:
            in_category |= Q(section__category__isnull=True)
        filters &= in_category
    return filters
