"""Declares the front page. Its lists of keywords also take `KeywordView`."""

from django.utils.translation import gettext_lazy as _

from analytics.findings.top_news.ranking import Order
from trendsite.web.feature import Feature
from trendsite.web.parameters import parameter
from trendsite.web.scope_form import Scoped

feature = Feature(_("Trends"))


class TopNewsParameters(Scoped):
    order: Order = parameter(_("What the ten rows are ranked by."), "importance")
