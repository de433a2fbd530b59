"""Declares the people, organisations, places and provinces of a period."""

from django.utils.translation import gettext_lazy as _

from trendsite.web.feature import Feature
from trendsite.web.parameters import Parameters, parameter
from trendsite.web.scope_form import Scoped

DEFAULT_NAMES, MOST_NAMES = 10, 100

feature = Feature(_("Names"))


class NamePeriod(Scoped):
    default_days = 7


class NameCount(Parameters):
    n: int = parameter(_("How many of each kind to list."), DEFAULT_NAMES, ge=1, le=MOST_NAMES)
