"""Declares the map of a period's major bursts."""

from django.utils.translation import gettext_lazy as _

from trendsite.web.feature import Feature
from trendsite.web.parameters import parameter
from trendsite.web.scope_form import Scoped

DEFAULT_BARS, MOST_BARS = 30, 100

feature = Feature(_("Bursts"))


class BurstParameters(Scoped):
    default_days = 91
    whole_days = True

    n: int = parameter(_("How many to list."), DEFAULT_BARS, ge=1, le=MOST_BARS)
