"""Which of a scope's articles an address asks for. The list, the API and exports share it."""

from dataclasses import dataclass, field, replace
from datetime import date

import numpy as np
from django.http import QueryDict
from django.utils.translation import gettext as _

from analytics.findings.articles import listing
from analytics.findings.keywords.queries import find_keyword
from analytics.findings.search.keyword_or_search import Subject
from analytics.findings.search.matching import Search
from analytics.findings.themes.shares import in_theme
from analytics.findings.trends.queries import Trend, front_page
from analytics.store.scope import Scope
from analytics.store.story_columns import in_story
from analytics.store.table import ArticleTable
from analytics.store.topic_columns import in_topic
from trendsite.web import parameters
from trendsite.web.parameters import InputError
from trendsite.web.provenance import Line, searched
from trendsite.web.search_form import read_queries

MOST_KEYWORDS = 5
KEYWORD_FIELDS = ("all", "head")
SELECTION_PARAMETERS = (
    *("q", "in", "keyword", "keyword_in", "story", "as_of"),
    *("theme", "topic", "timed", "trend", "ongoing"),
)


@dataclass(frozen=True)
class Selection:
    """An article must meet every condition."""

    searches: list[Search] = field(default_factory=list)
    keywords: dict[str, int] = field(default_factory=dict)  # ids by text; 0 for no keyword
    in_head: bool = False  # the keywords must be in the title or the lead
    story: int = 0
    as_of: date | None = None
    theme: int = 0
    topic: int = 0
    timed: bool = False
    row: tuple[str, int] | None = None  # of the front page: its keyword, or else its story
    trend: Trend | None = None  # that row, if the front page still has it

    def __bool__(self) -> bool:
        return self != Selection(as_of=self.as_of, in_head=self.in_head)

    def among(self, table: ArticleTable) -> ArticleTable:
        holding = listing.with_all_in_head if self.in_head else listing.holding_all
        found = holding(table, list(self.keywords.values()))
        for search in self.searches:
            found = found.where(search.mask(found))
        if self.timed:
            found = found.where(found.second >= 0)
        if self.story:
            found = found.where(in_story(found, self.story, self.as_of))
        if self.theme:
            found = found.where(in_theme(found, self.theme))
        if self.topic:
            found = found.where(in_topic(found, self.topic))
        if self.row:
            found = found.where(np.isin(found.id, self.trend.article_ids if self.trend else []))
        return found

    def subject(self) -> Subject:
        """Raises InputError unless it is exactly one search or keyword."""
        subjects: list[Subject] = [*self.searches, *self.keywords.values()]
        if len(subjects) != 1 or self.in_head or replace(self, searches=[], keywords={}):
            raise InputError(_("Give one search as “q”, or one “keyword”."))
        return subjects[0]

    def lines(self) -> list[Line]:
        """For a citation."""
        keyword = _("Keyword in the title or the lead") if self.in_head else _("Keyword")
        story = f"{self.story} ({self.as_of})" if self.as_of else str(self.story)
        return [
            *(searched(self.searches) if self.searches else []),
            *((keyword, text) for text in self.keywords),
            *([(_("Story"), story)] if self.story else []),
            *([(_("Theme"), str(self.theme))] if self.theme else []),
            *([(_("Topic"), str(self.topic))] if self.topic else []),
            *([(_("Trend"), str(self.row[0] or self.row[1]))] if self.row else []),
            *([(_("Time"), _("Only those with a time of day."))] if self.timed else []),
        ]


def read_selection(values: QueryDict, scope: Scope) -> Selection:
    """Raises InputError."""
    asked = [parameters.clean(text, "keyword") for text in values.getlist("keyword") if text]
    if len(asked) > MOST_KEYWORDS:
        raise InputError(_("Give at most %(most)d keywords.") % {"most": MOST_KEYWORDS})
    found = {text: find_keyword(text) for text in asked}
    row = parameters.text(values, "trend"), parameters.number(values, "ongoing", 0)
    return Selection(
        searches=read_queries(values),
        keywords={k.text if k else text: k.id if k else 0 for text, k in found.items()},
        in_head=parameters.choice(values, "keyword_in", KEYWORD_FIELDS) == "head",
        story=parameters.number(values, "story", 0),
        as_of=parameters.day(values, "as_of"),
        theme=parameters.number(values, "theme", 0),
        topic=parameters.number(values, "topic", 0),
        timed=bool(values.get("timed")),
        row=row if any(row) else None,
        trend=_trend(scope, *row) if any(row) else None,
    )


def _trend(scope: Scope, keyword: str, story: int) -> Trend | None:
    """A row of the front page, which may span stories and ignores what happened later."""
    front = front_page(scope)
    rows = [row for row in front.rising + front.ongoing if row.keyword == keyword]
    return next((row for row in rows if keyword or row.story == story), None)
