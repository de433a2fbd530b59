"""Declares storylines: the stories of one running event."""

from django.utils.translation import gettext_lazy as _

from trendsite.web.feature import Feature

feature = Feature(_("Storylines"))
