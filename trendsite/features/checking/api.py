"""Serves what the categories and the blocking rules make of an address or a text."""

from typing import Literal

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from pydantic import ConfigDict

from analytics.findings.blocks import checking
from trendsite.features.checking.feature import feature
from trendsite.web.api import access
from trendsite.web.api.shapes import Shape, Words, taken_from


class Question(Shape):
    """Gives an address, a text, or both. An address alone is fetched unless it is stored."""

    model_config = ConfigDict(extra="forbid")

    address: str = ""
    title: str = ""
    lead: str = ""
    body: str = ""
    section: str = ""


class Chance(Shape):
    """Rates one category. `given` says whether the text would get it, and `words` what decided."""

    category: str = taken_from("category", "name")
    probability: float
    given: bool
    extra: bool
    words: list[str]


class Rule(Shape):
    id: int
    kind: str
    subject: Words


class Verdict(Shape):
    """Judges the text. `problem` says why a page was not read; then only its address counts."""

    verdict: Literal["allowed", "blocked", "waiting"]
    blocked_by: list[Rule]
    allowed_by: list[Rule]
    untried: bool
    address: str
    title: str
    article: int | None
    problem: str
    published_as: str | None
    chances: list[Chance]


@feature.route(
    "/check",
    _("The categories of an address or a text, and the rules that block or allow it."),
    method="POST",
)
def check(request: HttpRequest, question: Question) -> Verdict:
    access.require_staff(request, "analytics.view_blockrule")
    found = checking.check(**question.model_dump())
    published_as = found.published_as and found.published_as.name
    untried = bool(found.untried)
    return Verdict.of(found, verdict=found.verdict, untried=untried, published_as=published_as)
