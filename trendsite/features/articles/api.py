"""Serves articles, with their findings."""

from datetime import date
from functools import partial
from typing import Any, Literal

from django.http import Http404, HttpRequest
from django.utils.translation import gettext_lazy as _
from pydantic import Field

from analytics.findings.articles.listing import NewestFirst
from analytics.findings.articles.one_article import article_detail
from analytics.findings.articles.whole_articles import described
from analytics.findings.tones.queries import Author
from analytics.methods.tone.scale import ToneName
from analytics.store import table
from analytics.store.table import ArticleTable
from trendsite.features.articles.feature import feature
from trendsite.features.articles.fields import fields_of
from trendsite.web.api import access
from trendsite.web.api.shapes import Counted, Mention, Paged, Paging, PathId, Shape
from trendsite.web.parameters import parameter
from trendsite.web.selection import KeywordCount, Selection


class Detail(KeywordCount):
    body: Literal["false", "true"] = parameter(_("With bodies. For staff only."), "false")


class Named(Shape):
    """Gives a name's standard form, and how this article writes it."""

    name: str
    written: list[str]


class Article(Mention):
    """Describes an article. An `expired` one has lost its lead and body to retention."""

    source: str
    day: date | None
    author: str
    tags: list[str]
    section: str
    category: str | None
    guessed_category: str | None
    extra_categories: list[str]
    keywords: list[str]
    people: list[Named]
    organisations: list[Named]
    places: list[Named]
    provinces: list[str]
    story: int | None
    storyline: int | None
    tone: ToneName | None
    promotion: bool | None
    tone_by: Author | None
    promotion_by: Author | None
    tone_words: list[str] | None
    promotion_words: list[str] | None
    expired: bool
    body: str | None = Field(None, exclude_if=lambda body: body is None)


class Articles(Paged[Article], Counted):
    out_of: int


@feature.route("/articles", _("Articles, newest first. By default over all dates."))
def articles(request: HttpRequest, asked: Selection, detail: Detail, paging: Paging) -> Articles:
    everything = table.load(asked.scope)
    found = asked.among(everything)
    part = paging.part(request, NewestFirst(found), partial(_in_full, request, detail, found))
    return Articles.of(part, out_of=len(everything), about=asked.provenance())


class ThemePart(Shape):
    id: int
    name: str
    weight: float


class ArticleDetail(Article):
    themes: list[ThemePart]
    similar: list[Mention]


@feature.route("/articles/{article_id}", _("One article, with its themes and similar articles."))
def article(request: HttpRequest, article_id: PathId, detail: Detail) -> ArticleDetail:
    if not (found := article_detail(article_id)):
        raise Http404
    [whole] = _in_full(request, detail, table.unmasked_among([article_id]), [article_id])
    return ArticleDetail.of(whole, themes=found.themes, similar=found.similar)


def _in_full(
    request: HttpRequest, detail: Detail, among: ArticleTable, ids: list[int]
) -> list[dict[str, Any]]:
    if bodies := detail.body == "true":
        access.require_staff(request)
    return [fields_of(whole) for whole in described(among, ids, detail.n, bodies)]
