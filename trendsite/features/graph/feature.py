"""Declares the graph of days, categories, articles and keywords."""

from django.utils.translation import gettext_lazy as _

from analytics.findings.articles.graph import DayNode, day_nodes, first_view
from trendsite.web.feature import Feature
from trendsite.web.parameters import InputError, Text, parameter
from trendsite.web.scope_form import Scoped

MOST_OPEN = 60
NOTHING = "none"  # as a key to open, it closes every node

feature = Feature(_("Graph"))


class GraphParameters(Scoped):
    default_days = 7

    open: list[Text] = parameter(
        _("The key of a node to open."), [], json_schema_extra={"maxItems": MOST_OPEN}
    )

    def nodes(self) -> tuple[list[DayNode], list[str]]:
        """Gives the days, and the keys of the nodes that are open."""
        if len(self.open) > MOST_OPEN:
            raise InputError(_("At most %(most)d nodes can be open.") % {"most": MOST_OPEN})
        days = day_nodes(self.scope, self.open)
        if NOTHING in self.open or any(day.categories for day in days):
            return days, [key for key in self.open if key != NOTHING]
        # An address that has moved to other dates still names the nodes of the old ones.
        keys = first_view(self.scope)
        return day_nodes(self.scope, keys), keys
