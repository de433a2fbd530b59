"""Declares the search of the articles' text."""

from django.utils.translation import gettext_lazy as _

from analytics.findings.search.results import Order
from analytics.findings.storylines.events import Grouping
from trendsite.web.feature import Feature
from trendsite.web.parameters import parameter
from trendsite.web.search_form import OneSearch

feature = Feature(_("Search"))


class SearchParameters(OneSearch):
    order: Order = parameter(_("Which stories come first."), "best")
    group: Grouping | None = parameter(_("What gathers the matches. By default, their story."))
