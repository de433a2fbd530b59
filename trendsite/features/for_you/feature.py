"""Declares a reader's suggestions and saved articles."""

from django.utils.translation import gettext_lazy as _

from trendsite.web.feature import Feature
from trendsite.web.scope_form import Scoped

feature = Feature(_("For you"))


class SuggestionParameters(Scoped):
    default_days = 7
