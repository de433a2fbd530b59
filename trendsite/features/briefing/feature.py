"""Declares the day's or the week's briefing. Its parameters are `Scoped`."""

from django.utils.translation import gettext_lazy as _

from trendsite.web.feature import Feature

feature = Feature(_("Briefing"))
