"""What many answers share. Each shape reads the attributes of what a query returns."""

from collections.abc import Callable, Sequence
from datetime import date, datetime
from typing import Annotated, Any, Generic, TypeVar

from django.http import HttpRequest
from pydantic import AfterValidator, AliasPath, BaseModel, BeforeValidator, ConfigDict, Field

from analytics.findings.search.matching import Search
from analytics.store.scope import UNCATEGORISED, Scope
from common import clock
from crawler import gaps as health
from crawler.models import Category, Source
from trendsite.features.exports.datasets import NO_CATEGORY
from trendsite.web import links, parameters
from trendsite.web.api.parameters import DEFAULT_LIMIT, MOST_ITEMS
from trendsite.web.provenance import Provenance
from trendsite.web.selection import Selection

Item = TypeVar("Item")
Moment = Annotated[datetime, AfterValidator(lambda moment: moment.astimezone(clock.VIETNAM))]
IdOrNone = Annotated[int | None, BeforeValidator(lambda id: id or None)]
Words = Annotated[str, BeforeValidator(str)]  # which may be waiting to be translated


class Shape(BaseModel):
    model_config = ConfigDict(from_attributes=True, populate_by_name=True)


def taken_from(*path: str) -> Any:
    return Field(validation_alias=AliasPath(*path))


class Problem(Shape):
    detail: str


class About(Shape):
    """What was counted. `gaps` are the days on which none of the outlets was collected."""

    query: list[str]
    fields: str | None
    keywords: list[str] = []
    start: Moment
    end: Moment
    outlets: list[str]
    categories: list[str]
    denominator: str
    gaps: list[date]
    time: Moment
    citation: list[str]


class Counted(Shape):
    about: About


class Listed(Shape, Generic[Item]):
    count: int
    items: list[Item]


class Paged(Listed[Item], Generic[Item]):
    next: str | None


class Mention(Shape):
    """An article, in short. Without `time_known`, only the day of `published` is known."""

    id: int
    title: str
    description: str = taken_from("lead")
    url: str
    outlet: str = taken_from("source", "name")
    published: Moment | None
    time_known: bool


class Headline(Shape):
    text: str
    central: Mention
    latest: Mention | None


class Burst(Shape):
    level: int
    start: date
    end: date
    articles: int
    weight: float


class Edge(Shape):
    source: str
    target: str
    weight: float


def about(counted: Provenance, searches: Sequence[Search] = ()) -> dict[str, Any]:
    scope = counted.scope
    last = min(scope.last_day, clock.today())
    collected = health.days_collected(scope.first_day, last, scope.sources)
    names = Category.objects.filter(id__in=scope.categories).values_list("name", flat=True)
    return {
        "query": list(dict.fromkeys(search.query.text for search in searches)),
        "fields": searches[0].fields if searches else None,
        "start": scope.start,
        "end": scope.end,
        "outlets": sorted(Source.objects.filter(id__in=collected).values_list("host", flat=True)),
        "categories": [*names, *[NO_CATEGORY] * (UNCATEGORISED in scope.categories)],
        "denominator": counted.out_of,
        "gaps": health.uncollected_days(scope.first_day, last, scope.sources),
        "time": clock.now().replace(microsecond=0),
        "citation": counted.statements(),
    }


def about_selection(scope: Scope, selection: Selection) -> dict[str, Any]:
    counted = about(Provenance(scope, selection.lines()), selection.searches)
    return {**counted, "keywords": list(selection.keywords)}


def listed(items: Sequence[Any]) -> dict[str, Any]:
    return {"count": len(items), "items": items}


def paged(
    request: HttpRequest,
    ids: Any,
    describe: Callable[[list[Any]], Sequence[Any]] = list,
    most: int = MOST_ITEMS,
) -> dict[str, Any]:
    """The part of a list or array that ?limit= and ?offset= ask for."""
    limit = parameters.number(request.GET, "limit", DEFAULT_LIMIT, most)
    offset = parameters.number(request.GET, "offset", 0, least=0)
    some, end = ids[offset : offset + limit], offset + limit
    following = links.changed(request, offset=end) if end < len(ids) else None
    return {
        "count": len(ids),
        "items": describe(some if isinstance(some, list) else some.tolist()),
        "next": following and request.build_absolute_uri(following),
    }


def edges(graph: Any, weight: str) -> list[dict[str, Any]]:
    return [{"source": a, "target": b, "weight": value} for a, b, value in graph.edges(data=weight)]
