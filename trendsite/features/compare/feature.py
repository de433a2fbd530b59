"""Declares the comparison of searches, outlets, categories or periods."""

from dataclasses import replace
from datetime import date
from functools import cached_property

from django.utils.translation import gettext_lazy as _

from analytics.findings.comparisons.comparison import Across, Comparison, compare
from analytics.store.intervals import Step
from analytics.store.scope import Scope
from trendsite.web.feature import Feature
from trendsite.web.parameters import parameter
from trendsite.web.provenance import Provenance
from trendsite.web.scope_form import ALL_NEWS
from trendsite.web.search_form import Searches

PERIOD_DAYS = 30

feature = Feature(_("Compare"))


class Sides(Searches):
    """Declares what the page needs to show its form again when the rest is refused."""

    whole_days = True

    across: Across = parameter(_("What the sides are."), "queries")

    @cached_property
    def scope(self) -> Scope:
        return self.scope_or(PERIOD_DAYS if self.across == "periods" else ALL_NEWS)


class CompareParameters(Sides):
    by: Step | None = parameter(_("The length of an interval."))
    against: date | None = parameter(_("The first day of the other period."))
    against_to: date | None = parameter(_("The last day of the other period."))

    def comparison(self) -> Comparison:
        """Compares the searches. Without `in`, it looks in the text that all outlets have."""
        return compare(
            self.scope,
            [search.query for search in self.searches],
            across=self.across,
            step=self.by,
            fields=self.fields,
            against=self.against,
            against_to=self.against_to,
        )

    def provenance(self, found: Comparison) -> Provenance:
        if not (sides := found.sides):
            return Provenance(self.scope, searches=[replace(self.searches[0], fields=found.fields)])
        first, last = min(s.scope.first_day for s in sides), max(s.scope.last_day for s in sides)
        out_of = _("For each line, every article of its own outlets, categories and dates")
        return Provenance(self.scope.over(first, last), (), out_of, [s.search for s in sides])
