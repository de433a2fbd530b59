"""Declares the words that are used like a keyword, and those that share its articles."""

from dataclasses import replace

from django.utils.translation import gettext_lazy as _

from analytics.findings.related.queries import MEASURES, learnt_categories
from analytics.store.scope import Scope, analysed_span
from trendsite.web.feature import Feature
from trendsite.web.parameters import Id, InputError, Parameters, parameter
from trendsite.web.scope_form import ALL_DATES, latest_days

MOST_WORDS = 25

feature = Feature(_("Related words"))


class WordCount(Parameters):
    n: int = parameter(_("How many to list."), 10, ge=1, le=MOST_WORDS)


class RelatedParameters(WordCount):
    measure: str = parameter(
        _("How to measure it."), "cosine", json_schema_extra={"enum": list(MEASURES)}
    )
    within: Id | None = parameter(_("The id of a category to learn from."))

    def learnt_from(self) -> Scope:
        """Gives the articles from which the words were learnt, or raises InputError."""
        if self.within and self.within not in [known.pk for known in learnt_categories()]:
            raise InputError(_("Related words have not been learnt for that category."))
        everything = latest_days(ALL_DATES, analysed_span())
        return replace(everything, categories=frozenset([self.within] if self.within else []))
