"""Declares the check of an address or a text against the categories and the blocks."""

from django.utils.translation import gettext_lazy as _

from trendsite.web.feature import Feature

feature = Feature(_("For staff"))
