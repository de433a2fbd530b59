"""Declares the stories of a period, and single stories."""

from django.http import Http404
from django.utils.translation import gettext_lazy as _

from analytics.models import Story
from trendsite.web.feature import Feature
from trendsite.web.parameters import LARGEST_ID
from trendsite.web.scope_form import Scoped

feature = Feature(_("Stories"))


class StoriesParameters(Scoped):
    default_days = 28


def find_story(story_id: int) -> Story:
    """Finds the story that this id stands for today, or raises Http404."""
    found = Story.objects.survivors([story_id] if story_id <= LARGEST_ID else [])
    if not found:
        raise Http404
    return found[story_id]
