"""Declares storylines: the stories of one running event."""

from datetime import date

from django.http import Http404
from django.utils.translation import gettext_lazy as _

from analytics.findings.storylines import queries
from analytics.findings.storylines.models import Storyline
from trendsite.web.feature import Feature

feature = Feature(_("Storylines"))


def find_storyline(storyline_id: int, as_of: date | None = None) -> Storyline:
    """Finds the storyline that this id stands for, or raises Http404."""
    if found := queries.current(storyline_id, as_of):
        return found
    raise Http404
