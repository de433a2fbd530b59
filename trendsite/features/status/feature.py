"""Declares what the site says of itself: its outlets, categories and condition."""

from django.utils.translation import gettext_lazy as _

from trendsite.web.feature import Feature

feature = Feature(_("Status"))
