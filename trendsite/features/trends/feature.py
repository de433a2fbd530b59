"""Declares the front page. Its parameters are `Scoped` and `KeywordCount`."""

from django.utils.translation import gettext_lazy as _

from trendsite.web.feature import Feature

feature = Feature(_("Trends"), "main", "home")
