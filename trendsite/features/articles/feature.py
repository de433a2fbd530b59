"""Declares the lists of articles, and single articles. Their parameters are `Selection`."""

from django.utils.translation import gettext_lazy as _

from trendsite.web.feature import Feature

feature = Feature(_("Articles"))
