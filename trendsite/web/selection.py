"""Chooses among a scope's articles, for the Articles page, the API and exports."""

from datetime import date
from functools import cached_property
from typing import Literal

import numpy as np
from django.utils.translation import gettext_lazy as _

from analytics.findings.articles import listing
from analytics.findings.keywords.queries import MAX_KEYWORDS, Idf, find_keyword
from analytics.findings.names import holders, typed
from analytics.findings.names.queries import find_names
from analytics.findings.search.keyword_or_search import Subject
from analytics.findings.storylines.columns import in_storyline
from analytics.findings.themes.shares import in_theme
from analytics.findings.top_news.queries import Row, row_with
from analytics.findings.trends.period import Period
from analytics.findings.trends.queries import Trend, front_page
from analytics.store.scope import Scope
from analytics.store.story_columns import in_story
from analytics.store.table import ArticleTable
from analytics.store.topic_columns import in_topic
from trendsite.web.parameters import Id, InputError, Parameters, Text, parameter
from trendsite.web.provenance import Provenance
from trendsite.web.scope_form import ALL_DATES, Scoped
from trendsite.web.search_form import Searches

MOST_KEYWORDS = MOST_NAMES = 5


class Selection(Searches):
    """Declares the conditions that an article must all meet."""

    keyword: list[Text] = parameter(
        _("Only articles with this keyword."), [], json_schema_extra={"maxItems": MOST_KEYWORDS}
    )
    keyword_in: Literal["all", "head"] = parameter(_("Where the keywords must be."), "all")
    name: list[Text] = parameter(
        _("Only articles with this name. It may begin with person:, organisation: or place:."),
        [],
        json_schema_extra={"maxItems": MOST_NAMES},
    )
    story: Id | None = parameter(_("Only articles of this story."))
    storyline: Id | None = parameter(_("Only articles of this storyline."))
    as_of: date | None = parameter(_("The story or storyline as it was known on this day."))
    theme: Id | None = parameter(_("Only articles whose main theme this is."))
    topic: Id | None = parameter(_("Only articles of this topic."))
    timed: str = parameter(
        _("Only those with a time of day."), "", json_schema_extra={"enum": ["1"]}
    )
    trend: Text = parameter(_("Only articles of the trend with this keyword."), "")
    ongoing: Id | None = parameter(_("Only articles of the ongoing trend with this story."))
    event: Id | None = parameter(_("Only articles of the front page's row that has this article."))

    @cached_property
    def scope(self) -> Scope:
        """Defaults to all dates, or for a trend to those of the front page."""
        return self.scope_or(None if self.names_row else ALL_DATES)

    @property
    def names_row(self) -> bool:
        return bool(self.event or self.trend or self.ongoing)

    @property
    def conditions(self) -> set[str]:
        """Names the parameters that were given and that leave articles out."""
        names = Selection.model_fields.keys() - Scoped.model_fields.keys()
        return {name for name in names - {"fields", "keyword_in", "as_of"} if getattr(self, name)}

    @cached_property
    def keywords(self) -> dict[str, int]:
        """Finds the keywords' ids, by their standard text. What is no keyword has the id 0."""
        if len(self.keyword) > MOST_KEYWORDS:
            raise InputError(_("Give at most %(most)d keywords.") % {"most": MOST_KEYWORDS})
        found = {text: find_keyword(text) for text in self.keyword}
        return {k.text if k else text: k.id if k else 0 for text, k in found.items()}

    @cached_property
    def row(self) -> Row | Trend | None:
        """Finds what `event`, `trend` or `ongoing` names, if it is still there."""
        if self.event:
            return row_with(Period.load(self.scope), self.event)
        if not self.names_row:
            return None
        front = front_page(self.scope)
        rows = [row for row in front.rising + front.ongoing if row.keyword == self.trend]
        return next((row for row in rows if self.trend or row.story == self.ongoing), None)

    def among(self, table: ArticleTable) -> ArticleTable:
        holding = listing.with_all_in_head if self.keyword_in == "head" else listing.holding_all
        found = holding(table, list(self.keywords.values()))
        if len(self.name) > MOST_NAMES:
            raise InputError(_("Give at most %(most)d names.") % {"most": MOST_NAMES})
        for name in filter(None, self.name):
            found = holders.holding(found, find_names(*typed.read(name)))
        for search in self.searches:
            found = found.where(search.mask(found))
        if self.timed:
            found = found.where(found.second >= 0)
        if self.story:
            found = found.where(in_story(found, self.story, self.as_of))
        if self.storyline:
            found = found.where(in_storyline(found, self.storyline, self.as_of))
        if self.theme:
            found = found.where(in_theme(found, self.theme))
        if self.topic:
            found = found.where(in_topic(found, self.topic))
        if self.names_row:
            found = found.where(np.isin(found.id, self.row.article_ids if self.row else []))
        return found

    def subject(self) -> Subject:
        """Gives the one search or keyword. Raises InputError if anything else was asked."""
        asked: list[Subject] = [*self.searches, *self.keywords.values()]
        if len(asked) != 1 or self.keyword_in == "head" or self.conditions - {"q", "keyword"}:
            raise InputError(_("Give one search as “q”, or one “keyword”."))
        return asked[0]

    def provenance(self, scope: Scope | None = None) -> Provenance:
        in_head = self.keyword_in == "head"
        keyword = _("Keyword in the title or the lead") if in_head else _("Keyword")
        when = f" ({self.as_of})" if self.as_of else ""
        conditions = [
            *((keyword, text) for text in self.keywords),
            *((_("Name"), name) for name in self.name),
            (_("Story"), self.story and f"{self.story}{when}"),
            (_("Storyline"), self.storyline and f"{self.storyline}{when}"),
            (_("Theme"), self.theme),
            (_("Topic"), self.topic),
            (_("Event"), self.event),
            (_("Trend"), self.trend or self.ongoing),
            (_("Time"), self.timed and _("Only those with a time of day.")),
        ]
        lines = [(label, str(text)) for label, text in conditions if text]
        return Provenance(scope or self.scope, lines, "", self.searches, list(self.keywords))


class KeywordCount(Parameters):
    n: int = parameter(_("How many keywords to list."), 10, ge=1, le=MAX_KEYWORDS)


class KeywordRanking(KeywordCount):
    idf: Idf = parameter(_("“day” weighs keywords within one day and category."), "background")


SELECTION_PARAMETERS = [name for name in Selection.described() if name not in Scoped.described()]
