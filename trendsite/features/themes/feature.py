"""Declares the themes. They are about months, so the reader's dates do not follow there."""

from django.utils.translation import gettext_lazy as _

from trendsite.web.feature import Feature
from trendsite.web.scope_form import Scoped

feature = Feature(_("Themes"))


class ThemeParameters(Scoped):
    default_days = 365
    whole_days = True
