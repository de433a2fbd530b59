"""Declares the stories that other outlets ran and a chosen one did not."""

from django.utils.translation import gettext_lazy as _

from crawler.models import Source
from trendsite.web.feature import Feature
from trendsite.web.parameters import Text, parameter
from trendsite.web.scope_form import Scoped, chosen_ids

feature = Feature(_("Coverage"), "more", "coverage")


class CoverageParameters(Scoped):
    default_days = 7

    outlet: Text = parameter(_("An outlet’s host, name or id."), "")

    def chosen_outlet(self) -> Source:
        """Finds the outlet, or raises InputError."""
        return Source.objects.get(id__in=chosen_ids([self.outlet], "source"))
