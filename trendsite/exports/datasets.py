"""What can be exported: for each data set, its columns and its rows."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any, Literal

from analytics.queries.all_bursts import all_bursts
from analytics.queries.keywords import top_keywords_by_category
from analytics.queries.scope import UNCATEGORISED, Scope, analysed_span
from analytics.queries.themes import shares
from analytics.queries.topics import each_week
from analytics.queries.trends import front_page
from analytics.queries.whole_articles import whole_articles
from crawler import clock
from crawler.models import Article, Category

Values = Iterator[tuple[Any, ...]]


@dataclass(frozen=True)
class Request:
    scope: Scope
    any_date: bool = False  # no dates were asked for
    n: int = 10  # keywords for each article, or for each day and category
    idf: Literal["background", "day"] = "background"


@dataclass(frozen=True)
class Dataset:
    columns: list[str]
    values: Callable[[Request], Values]

    def rows(self, request: Request) -> Iterator[dict[str, Any]]:
        return (dict(zip(self.columns, row, strict=True)) for row in self.values(request))


DATASETS: dict[str, Dataset] = {}


def dataset(columns: str) -> Callable[[Callable[[Request], Values]], Dataset]:
    def register(values: Callable[[Request], Values]) -> Dataset:
        DATASETS[values.__name__] = Dataset(columns.split(), values)
        return DATASETS[values.__name__]

    return register


@dataset(
    "url source category published title description body author tags keywords story "
    "guessed_category extra_categories"
)
def articles(request: Request) -> Values:
    for whole in whole_articles(request.scope, request.n, any_date=request.any_date):
        article = whole.article
        # A guess has its own column, which an import ignores, so that it never becomes a lesson.
        main = {label.guessed: label.category.name for label in whole.labels if not label.extra}
        yield (
            article.url,
            article.source.host,
            main.get(False),
            _published(article),
            article.title,
            article.description,
            article.body,
            article.author,
            article.tags,
            whole.keywords,
            whole.story,
            main.get(True),
            [label.category.name for label in whole.labels if label.extra],
        )


@dataset("day rank headline keywords articles outlets times_normal since story")
def trends(request: Request) -> Values:
    for day in _each_day(request.scope):
        for rank, trend in enumerate(front_page(day).rising, start=1):
            yield (
                day.first_day,
                rank,
                trend.headline.text,
                trend.keywords,
                trend.articles,
                trend.outlets,
                round(trend.times, 1),
                trend.since,
                trend.story or None,
            )


@dataset("day category rank keyword weight articles")
def keywords(request: Request) -> Values:
    names = dict(Category.objects.values_list("id", "name")) | {UNCATEGORISED: "Uncategorised"}
    for day in _each_day(request.scope):
        by_category = top_keywords_by_category(day, request.n, idf=request.idf)
        for category, ranked in by_category.items():
            for rank, top in enumerate(ranked, start=1):
                yield day.first_day, names[category], rank, top.text, top.points, top.articles


@dataset("keyword level start end weight points articles trendy_keywords")
def bursts(request: Request) -> Values:
    for found in all_bursts(request.scope):
        burst = found.burst
        yield (
            found.keyword,
            burst.level,
            burst.start,
            burst.end,
            round(burst.weight, 2),
            found.points,
            burst.articles,
            found.trendy_keywords,
        )


@dataset("week id name keywords share articles out_of")
def themes(request: Request) -> Values:
    found = shares(request.scope, "week")
    for n, week in enumerate(found.stretches):
        monday = week.first - timedelta(days=week.first.weekday())
        for line in sorted(found.lines, key=lambda line: line.id) if week.articles else []:
            count = line.stretches[n]
            share = round(count / week.articles, 5)
            yield monday, line.id, line.name, line.keywords, share, count, week.articles


@dataset("week id parent keywords articles name headline")
def topics(request: Request) -> Values:
    for week in each_week(request.scope):
        for topic in week.topics:
            yield (
                week.scope.first_day,
                topic.id,
                topic.parent,
                topic.keywords,
                topic.articles,
                topic.label,
                topic.headline.text,
            )


def _each_day(scope: Scope) -> Iterator[Scope]:
    first, last = analysed_span() or (date.max, date.min)
    return (scope.over(day, day) for day in scope.days if first <= day <= last)


def _published(article: Article) -> date | None:
    if article.published and article.time_known:
        return article.published.astimezone(clock.VIETNAM)
    return article.day
