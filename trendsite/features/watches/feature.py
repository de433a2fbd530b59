"""Declares a user's watches, their alerts and their feeds."""

from django.utils.translation import gettext_lazy as _

from trendsite.web.feature import Feature

feature = Feature(_("Watches"))
