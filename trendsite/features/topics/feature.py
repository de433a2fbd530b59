"""Declares the weekly tree of topics, and single topics."""

from collections.abc import Sequence
from datetime import date

from django.utils.translation import gettext_lazy as _

from analytics.findings.topics.queries import Week, latest_week, week_of
from trendsite.web.feature import Feature
from trendsite.web.scope_form import Scoped

feature = Feature(_("Topics"))


class WeekParameters(Scoped):
    default_days = 1

    def week(self, among: Sequence[date] = ()) -> Week:
        """Loads the week in which the dates end, by default the latest.

        `among` are one topic's Mondays. A topic that the latest week lacks opens on its own last.
        """
        usual = None if self.is_dated else latest_week()
        if among and not self.is_dated and usual not in among:
            usual = max(among)
        return week_of(self.scope, usual or self.scope.last_day)
