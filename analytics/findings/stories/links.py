"""Which stories grew out of which."""

from collections.abc import Sequence
from datetime import date
from functools import reduce
from operator import or_
from typing import NamedTuple

from django.db.models import Q

from analytics.models import Story, StoryLink


class Link(NamedTuple):
    earlier: Story
    later: Story
    strength: float


def links_of(story_ids: Sequence[int], as_of: date | None = None) -> list[Link]:
    """The links that touch these stories, or those merged into them, strongest first."""
    family = with_absorbed(story_ids, as_of)
    touching = StoryLink.objects.filter(Q(lower__in=family) | Q(higher__in=family))
    stored = list(touching.order_by("-strength").values_list("lower", "higher", "strength"))
    current = Story.objects.survivors({end for link in stored for end in link[:2]}, as_of)
    links: dict[tuple[Story, Story], Link] = {}
    for one, other, strength in stored:
        earlier, later = sorted([current[one], current[other]], key=lambda s: (s.first_day, s.id))
        if earlier != later:
            links.setdefault((earlier, later), Link(earlier, later, strength))
    return list(links.values())


def with_absorbed(story_ids: Sequence[int], as_of: date | None = None) -> set[int]:
    """These stories, and all that were merged into them."""
    family = set(story_ids)
    spans = list(Story.objects.filter(id__in=family).values_list("first_day", "last_day"))
    if not spans:
        return family
    firsts, lasts = zip(*spans, strict=True)
    during = [Q(last_day__gte=first, first_day__lte=last) for first, last in set(spans)]
    leads_to = Story.objects.filter(reduce(or_, during)).redirects(min(firsts), max(lasts), as_of)
    return family | {story for story, survivor in leads_to.items() if survivor in family}
