"""Gathers stories into storylines, one day at a time. See docs/methods/storylines.md."""

WINDOW_DAYS = 28  # a storyline is known by its articles of so many days
YOUNG_DAYS = 18  # so long after it opened, the window still holds all of a storyline
OPEN_DAYS = 7  # a story may join or leave one for so long after its last article
# Of the order of an article's keywords, the method reads only which are among the first so many.
# Retention keeps that much, so an expired article is grouped as it was before.
TITLE_KEYWORDS, PAIRED_KEYWORDS = 5, 8
