"""Declares the report on a subject, its rivals and a period. Its address holds all of them."""

from django.utils.translation import gettext_lazy as _

from analytics.findings.names.queries import find_names
from analytics.findings.reports.report import MOST_RIVALS, report
from analytics.findings.search.matching import Search, quoted
from trendsite.reports.handout import Handout
from trendsite.web.feature import Feature
from trendsite.web.parameters import Id, InputError, parameter
from trendsite.web.search_form import OneSearch, Query, read_search

MOST_EXCLUDED = 300  # so that the address stays under the 8 KB that proxies take

feature = Feature(_("Report"))


def kept_together(text: str) -> str:
    """Quotes a name of several words. As loose words, Hòa Phát would find any “hòa” and “phát”."""
    words = text.split()
    is_loose = len(words) > 1 and all(word.isalnum() for word in words)
    return quoted(text) if is_loose and find_names(text) else text


class ReportParameters(OneSearch):
    default_days = 30
    whole_days = True

    rival: list[Query] = parameter(
        _("A rival: a name or a search."), [], json_schema_extra={"maxItems": MOST_RIVALS}
    )
    exclude: list[Id] = parameter(
        _("The id of an article to leave out."), [], json_schema_extra={"maxItems": MOST_EXCLUDED}
    )

    @property
    def rivals(self) -> list[Search]:
        """Parses those that repeat neither the subject nor each other, or raises InputError."""
        distinct = {text.casefold(): text for text in map(kept_together, self.rival)}
        distinct.pop(kept_together(self.q).casefold(), None)
        if len(distinct) > MOST_RIVALS:
            raise InputError(_("A report takes at most %(most)d rivals.") % {"most": MOST_RIVALS})
        return [read_search(text, self.fields, named=True) for text in distinct.values()]

    @property
    def excluded(self) -> list[int]:
        """Lists the distinct ids, or raises InputError."""
        if len(ids := sorted(set(self.exclude))) > MOST_EXCLUDED:
            problem = _(
                "A report can exclude at most %(most)d articles. Narrow its query with NOT."
            )
            raise InputError(problem % {"most": MOST_EXCLUDED})
        return ids

    def handout(self) -> Handout:
        return Handout(report(self.scope, self.search, self.rivals, self.excluded))
