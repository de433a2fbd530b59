"""Declares the report on a search and a period. Its address holds the exclusions too."""

from django.utils.translation import gettext_lazy as _

from analytics.findings.comparisons.report import Report
from trendsite.web import wording
from trendsite.web.feature import Feature
from trendsite.web.parameters import Id, InputError, parameter
from trendsite.web.provenance import Line, Provenance
from trendsite.web.search_form import OneSearch

MOST_EXCLUDED = 300  # so that the address stays under the 8 KB that proxies take

feature = Feature(_("Report"))


class ReportParameters(OneSearch):
    default_days = 30
    whole_days = True

    exclude: list[Id] = parameter(
        _("The id of an article to leave out."), [], json_schema_extra={"maxItems": MOST_EXCLUDED}
    )

    @property
    def excluded(self) -> list[int]:
        """Lists the distinct ids, or raises InputError."""
        if len(ids := sorted(set(self.exclude))) > MOST_EXCLUDED:
            problem = _(
                "A report can exclude at most %(most)d articles. Narrow its query with NOT."
            )
            raise InputError(problem % {"most": MOST_EXCLUDED})
        return ids

    def provenance(self, found: Report) -> Provenance:
        dates = wording.period(found.earlier.first_day, found.earlier.last_day)
        if days := len(found.uncollected_before):
            dates = _("%(dates)s (days not collected: %(days)d)") % {"dates": dates, "days": days}
        texts = _("Texts"), _("Some outlets have only titles and leads here.")
        conditions: list[Line] = [
            *([texts] if found.lacks_bodies else []),
            (_("Excluded"), wording.article_count(len(found.excluded_ids))),
            (_("Against"), dates),
        ]
        return Provenance(found.scope, conditions, searches=[self.search])
