"""Declares the stories that other outlets ran and a chosen one did not."""

from typing import Literal

import numpy as np
from django.utils.translation import gettext_lazy as _

from analytics.findings.stories.coverage import Coverage
from crawler.models import Source
from trendsite.web.feature import Feature
from trendsite.web.parameters import Text, parameter
from trendsite.web.scope_form import Scoped, chosen_ids

feature = Feature(_("Coverage"))


class CoverageParameters(Scoped):
    default_days = 7

    outlet: Text = parameter(_("An outlet’s host, name or id."), "")
    show: Literal["missed", "doubtful"] = parameter(
        _("The sure misses, or the stories that the outlet may have run from another angle."),
        "missed",
    )

    def listed(self, found: Coverage) -> np.ndarray:
        """Gives the stories that were asked for."""
        return found.missed if self.show == "missed" else found.doubtful

    def chosen_outlet(self) -> Source:
        """Finds the outlet, or raises InputError."""
        return Source.objects.get(id__in=chosen_ids([self.outlet], "source"))
