"""Declares what many answers share. Each shape reads the attributes of what a query returns."""

from collections.abc import Callable, Sequence
from datetime import date, datetime
from typing import Annotated, Any, Generic, Self, TypeVar

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from ninja import Path
from pydantic import (
    AfterValidator,
    AliasPath,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    model_validator,
)

from analytics.store.scope import Scope
from common import clock
from crawler import gaps
from crawler.models import Source
from trendsite.web import links
from trendsite.web.parameters import LARGEST_ID, Parameters, parameter
from trendsite.web.provenance import Provenance, stored_category_names

DEFAULT_LIMIT, MOST_ITEMS, MOST_STORIES = 50, 1000, 100

Item = TypeVar("Item")
PathId = Annotated[int, Path(ge=1, le=LARGEST_ID)]
Moment = Annotated[datetime, AfterValidator(lambda moment: moment.astimezone(clock.VIETNAM))]
IdOrNone = Annotated[int | None, BeforeValidator(lambda id: id or None)]
Words = Annotated[str, BeforeValidator(str)]  # which may be waiting to be translated


class Shape(BaseModel):
    model_config = ConfigDict(from_attributes=True, populate_by_name=True)

    @classmethod
    def of(cls, *sources: Any, **values: Any) -> Self:
        """Builds an answer from dicts' keys, objects' attributes and `values`. Later ones win."""
        merged: dict[str, Any] = {}
        for source in sources:
            merged |= source if isinstance(source, dict) else vars(source)
        counted = {"count": len(values["items"])} if "items" in values else {}
        return cls.model_validate(merged | values | counted)


def taken_from(*path: str) -> Any:
    return Field(validation_alias=AliasPath(*path))


class Problem(Shape):
    detail: str


class About(Shape):
    """Says what was counted. `gaps` are the days on which none of the outlets was collected."""

    query: list[str]
    fields: str | None
    keywords: list[str] = []
    start: Moment
    end: Moment
    outlets: list[str]
    categories: list[str]
    without: list[str]
    provinces: list[str]
    tones: list[str]
    promotion: bool | None
    denominator: str
    gaps: list[date]
    time: Moment
    citation: list[str]

    @model_validator(mode="before")
    @classmethod
    def _from_provenance(cls, given: Scope | Provenance) -> dict[str, Any]:
        counted = Provenance(given) if isinstance(given, Scope) else given
        scope, searches = counted.scope, counted.searches
        last = min(scope.last_day, clock.today())
        outlets = Source.objects.filter(
            id__in=gaps.days_collected(scope.first_day, last, scope.sources)
        )
        names = stored_category_names() if scope.categories or scope.without else {}
        return {
            "query": list(dict.fromkeys(search.query.text for search in searches)),
            "fields": searches[0].fields if searches else None,
            "keywords": counted.keywords,
            "start": scope.start,
            "end": scope.end,
            "outlets": sorted(outlets.values_list("host", flat=True)),
            "categories": [name for id, name in names.items() if id in scope.categories],
            "without": [name for id, name in names.items() if id in scope.without],
            "provinces": sorted(scope.provinces),
            "tones": sorted(scope.tones),
            "promotion": scope.promotion,
            "denominator": counted.out_of,
            "gaps": gaps.uncollected_days(scope.first_day, last, scope.sources),
            "time": clock.now().replace(microsecond=0),
            "citation": counted.statements(),
        }


class Counted(Shape):
    about: About


class Listed(Shape, Generic[Item]):
    count: int
    items: list[Item]


class Paged(Listed[Item], Generic[Item]):
    next: str | None


class Mention(Shape):
    """Describes an article in short. Without `time_known`, only the day of `published` is known."""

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


class BriefStory(Shape):
    id: int
    headline: Headline
    articles: int


class BriefStoryline(Shape):
    """Names a storyline. The count and the days are those of its part in this answer."""

    id: int
    name: str
    articles: int
    first_day: date
    last_day: date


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


class Paging(Parameters):
    limit: int = parameter(_("How many items to give."), DEFAULT_LIMIT, ge=1, le=MOST_ITEMS)
    offset: int = parameter(_("How many items to skip."), 0, ge=0, le=LARGEST_ID)

    def part(
        self, request: HttpRequest, ids: Any, describe: Callable[[list[Any]], Sequence[Any]]
    ) -> dict[str, Any]:
        """Describes the part of a list or array that is asked for, as the fields of `Paged`."""
        end = self.offset + self.limit
        some = ids[self.offset : end]
        following = links.changed(request, offset=end) if end < len(ids) else None
        return {
            "count": len(ids),
            "items": describe(some if isinstance(some, list) else some.tolist()),
            "next": following and request.build_absolute_uri(following),
        }


class StoryPaging(Paging):
    limit: int = parameter(_("How many items to give."), DEFAULT_LIMIT, ge=1, le=MOST_STORIES)


def edges(graph: Any, weight: str) -> list[dict[str, Any]]:
    return [{"source": a, "target": b, "weight": value} for a, b, value in graph.edges(data=weight)]
