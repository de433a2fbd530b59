"""Makes a storyline as an editor would, so that a test of pages does not depend on the method."""

import numpy as np

from analytics.findings.storylines import changes, editing
from analytics.models import Story


def storyline_from(stories, name):
    """Gives its id."""
    opened = changes.open_storyline(
        Story.objects.get(id=stories[0]).first_day, np.zeros(0, np.int32)
    )
    return editing.rename(editing.add(opened.id, stories, None).id, name, None).id
