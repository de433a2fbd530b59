"""What can be exported: for each data set, its columns and its rows."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import chain
from typing import Any, Literal

import numpy as np
from django.http import QueryDict
from django.utils.translation import gettext as _

from analytics.findings.articles.whole_articles import WholeArticle, segmented, whole_articles
from analytics.findings.bursts.all_bursts import all_bursts, bursts_of
from analytics.findings.keywords.queries import (
    MAX_KEYWORDS,
    Idf,
    RankedKeyword,
    ranked_table,
    rankings,
)
from analytics.findings.themes.shares import shares
from analytics.findings.topics.queries import each_week
from analytics.findings.trends.queries import front_page
from analytics.store import table
from analytics.store.scope import UNCATEGORISED, Scope, analysed_span
from analytics.store.vocabulary import Vocabulary
from crawler.models import Article, Category
from trendsite.web import parameters
from trendsite.web.files import folders
from trendsite.web.files.formats import Table
from trendsite.web.parameters import InputError
from trendsite.web.provenance import Provenance
from trendsite.web.scope_form import ALL_DATES, TIME_PARAMETERS, read_scope
from trendsite.web.selection import Selection, read_selection

Values = Iterator[tuple[Any, ...]]
Unit = Literal["articles", "findings", "subject", ""]

NO_CATEGORY = "Uncategorised"
IDFS: tuple[Idf, ...] = ("background", "day")
TABLE_FORMATS = ("csv", "xlsx", "jsonl")


@dataclass(frozen=True)
class Request:
    scope: Scope
    selection: Selection = field(default_factory=Selection)
    any_date: bool = False  # no dates were asked for
    n: int = 10  # keywords for each article, or for each day and category
    idf: Idf = "background"
    bodies: bool = False


def read_request(values: QueryDict, bodies: bool) -> Request:
    """Raises InputError."""
    scope = read_scope(values, ALL_DATES)
    return Request(
        scope=scope,
        selection=read_selection(values, scope),
        any_date=not any(parameters.text(values, name) for name in TIME_PARAMETERS),
        n=parameters.number(values, "n", Request.n, MAX_KEYWORDS),
        idf=parameters.choice(values, "idf", IDFS),
        bodies=bodies,
    )


@dataclass(frozen=True)
class Dataset:
    name: str
    columns: list[str]
    values: Callable[[Request], Values]
    # What a search, keyword or story does to it: chooses its articles, chooses the articles behind
    # its findings, or names the one subject that it is about.
    selects: Unit = ""

    @property
    def formats(self) -> tuple[str, ...]:
        """The usual one first."""
        in_folders = self.columns == folders.COLUMNS.split()
        return ("zip", *TABLE_FORMATS) if in_folders else TABLE_FORMATS

    def check(self, selection: Selection) -> None:
        """Raises InputError."""
        if selection and self.selects == "subject":
            selection.subject()
        if selection and not self.selects:
            raise InputError(
                _("“%(name)s” cannot be narrowed by a search, a keyword or a story.")
                % {"name": self.name}
            )

    def table(self, request: Request) -> Table:
        """Raises InputError."""
        self.check(request.selection)
        about = [f"{_('Data set')}: {self.name}"]
        about += Provenance(request.scope, request.selection.lines()).statements()
        if request.any_date and self.selects == "articles":
            about.append(_("Articles without a date are included."))
        if "body" in self.columns and not request.bodies:
            about.append(_("Bodies are left out: only staff may export them."))
        return Table(self.columns, self.values(request), about)


DATASETS: dict[str, Dataset] = {}


def dataset(columns: str, selects: Unit = "") -> Callable[[Callable[[Request], Values]], Dataset]:
    def register(values: Callable[[Request], Values]) -> Dataset:
        DATASETS[values.__name__] = Dataset(values.__name__, columns.split(), values, selects)
        return DATASETS[values.__name__]

    return register


@dataset(
    "url source category published title description body author tags keywords story "
    "guessed_category extra_categories outlet_name outlet_section id expired",
    selects="articles",
)
def articles(request: Request) -> Values:
    for whole in chain.from_iterable(_batches(request, request.bodies)):
        article = whole.article
        yield (
            article.url,
            whole.source.host,
            whole.category,
            _published(article),
            article.title,
            article.description,
            article.body if request.bodies else "",
            article.author,
            article.tags,
            whole.keywords,
            whole.story,
            whole.guessed_category,
            whole.extra_categories,
            whole.source.name,
            whole.section,
            article.id,
            article.expired,
        )


@dataset("day rank headline keywords articles outlets times_normal since story", "findings")
def trends(request: Request) -> Values:
    chosen = _chosen_ids(request)
    for day in _each_day(request.scope):
        for rank, trend in enumerate(front_page(day).rising, start=1):
            if chosen is None or np.isin(trend.article_ids, chosen).any():
                yield (
                    day.last_day,
                    rank,
                    trend.headline.text,
                    trend.keywords,
                    trend.articles,
                    trend.outlets,
                    round(trend.times, 1),
                    trend.since,
                    trend.story or None,
                )


@dataset("day category rank keyword weight articles", "findings")
def keywords(request: Request) -> Values:
    chosen = _chosen_ids(request)
    for day in _each_day(request.scope):
        for category, rank, top in _top_by_category(request, day, chosen):
            yield day.last_day, category, rank, top.text, top.points, top.articles


@dataset("keyword level start end weight points articles trendy_keywords", "subject")
def bursts(request: Request) -> Values:
    scope, selection = request.scope, request.selection
    for found in bursts_of(scope, selection.subject()) if selection else all_bursts(scope):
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


@dataset(folders.COLUMNS, selects="articles")
def raw_articles(request: Request) -> Values:
    for whole in chain.from_iterable(_batches(request, request.bodies)):
        article = whole.article
        paragraphs = [article.description, article.body if request.bodies else ""]
        yield *_filed(whole), article.title, "\n".join(filter(None, paragraphs))


@dataset(folders.COLUMNS, selects="articles")
def segmented_articles(request: Request) -> Values:
    vocabulary = Vocabulary()
    for batch in _batches(request, bodies=False):
        words = segmented([whole.article.id for whole in batch], vocabulary, request.bodies)
        for whole in batch:
            if whole.article.id in words:
                title, rest = words[whole.article.id]
                yield *_filed(whole), _sentences(title).replace("\n", " "), _sentences(rest)


@dataset("day category id title rank keyword", selects="articles")
def article_keywords(request: Request) -> Values:
    for whole in chain.from_iterable(_batches(request, bodies=False)):
        for rank, keyword in enumerate(whole.keywords, start=1):
            yield *_filed(whole), whole.article.title, rank, keyword


@dataset("category rank keyword weight articles", "findings")
def category_keywords(request: Request) -> Values:
    for category, rank, top in _top_by_category(request, request.scope, _chosen_ids(request)):
        yield category, rank, top.text, top.points, top.articles


def category_names() -> dict[int, str]:
    """The same in every language."""
    return dict(Category.objects.values_list("id", "name")) | {UNCATEGORISED: NO_CATEGORY}


def _batches(request: Request, bodies: bool) -> Iterator[list[WholeArticle]]:
    narrow = request.selection.among if request.selection else None
    return whole_articles(
        request.scope, request.n, any_date=request.any_date, bodies=bodies, narrow=narrow
    )


def _chosen_ids(request: Request) -> np.ndarray | None:
    return request.selection.among(table.load(request.scope)).id if request.selection else None


def _top_by_category(
    request: Request, scope: Scope, chosen: np.ndarray | None
) -> Iterator[tuple[str, int, RankedKeyword]]:
    names = category_names()
    ranked = ranked_table(scope, request.n, request.idf)
    if chosen is not None:
        ranked = ranked.where(np.isin(ranked.id, chosen))
    for category, tops in rankings(ranked, request.n).by_category.items():
        for rank, top in enumerate(tops, start=1):
            yield names[category], rank, top


def _each_day(scope: Scope) -> Iterator[Scope]:
    """A scope of hours is not cut up, as on the front page."""
    if scope != scope.over(scope.first_day, scope.last_day):
        return iter([scope])
    first, last = analysed_span() or (date.max, date.min)
    return (scope.over(day, day) for day in scope.days if first <= day <= last)


def _filed(whole: WholeArticle) -> tuple[date | None, str, int]:
    category = whole.category or whole.guessed_category or NO_CATEGORY
    return whole.article.day, category, whole.article.id


def _sentences(words: list[str]) -> str:
    """One a line, with the syllables of a word joined by underscores."""
    text = "\t".join(words).replace(" ", "_")
    return text.replace("\t\t", "\n").replace("\t", " ").strip()


def _published(article: Article) -> date | None:
    return article.published if article.time_known else article.day
