"""Articles with their text and findings, streamed, for exports."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, islice

from django.db.models import Q

from analytics.models.days import filing_day
from analytics.queries import table
from analytics.queries.categories import Label, labels_of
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
    labels: list[Label]


def whole_articles(scope: Scope, n: int, *, any_date: bool) -> Iterator[WholeArticle]:
    """By day and id, analysed or not. With `any_date` the undated come too."""
    stored = Article.objects.filter(_filters(scope, any_date)).order_by("day", "id")
    articles = stored.select_related("source").iterator(chunk_size=AT_ONCE)
    for day, of_day in groupby(articles, lambda article: filing_day(article.pk, article.day)):
        analysed = table.load(scope.over(day, day), "top")
        keywords = article_keywords(analysed, n)
        stories = dict(
            zip(analysed.id.tolist(), story_columns(analysed).story.tolist(), strict=True)
        )
        found = list(_visible(of_day))
        labels = labels_of([(article.pk, article.section_id, article.day) for article in found])
        for article in found:
            if scope.categories and scope.categories.isdisjoint(_ids(labels[article.pk])):
                continue
            yield WholeArticle(
                article,
                keywords.get(article.pk, []),
                stories.get(article.pk) or None,
                labels[article.pk],
            )


def _visible(articles: Iterator[Article]) -> Iterator[Article]:
    while some := list(islice(articles, AT_ONCE)):
        visible = visible_articles(article.pk for article in some)
        yield from (article for article in some if article.pk in visible)


def _ids(labels: list[Label]) -> list[int]:
    ids = [label.category.pk for label in labels]
    return [*ids, UNCATEGORISED] if all(label.extra for label in labels) else ids


def _filters(scope: Scope, any_date: bool) -> Q:
    filters = Q() if any_date else Q(day__range=(scope.first_day, scope.last_day))
    if scope.sources:
        filters &= Q(source__in=scope.sources)
    return filters
