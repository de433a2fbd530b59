"""Reads ahead what long periods need, so that a server's first readers do not wait for it."""

from analytics.findings.search import suggestions
from analytics.findings.storylines import queries as storylines
from analytics.findings.storylines.columns import storyline_column
from analytics.findings.storylines.models import Storyline
from analytics.models.postings import BUCKETS
from analytics.store import postings, table
from analytics.store.story_columns import story_columns
from analytics.store.theme_columns import theme_columns

NAMED_STORYLINES = 300  # the latest; a name takes about 15 ms to make
NAMED_AT_ONCE = 20


def warm() -> None:
    articles = table.unmasked()
    if len(articles):
        articles.tally("top")
        articles.tally("head")
        story_columns(articles)
        storyline_column(articles)
        theme_columns(articles)
        postings.holders(articles, range(BUCKETS))
        suggestions.known()
        _name_storylines()


def _name_storylines() -> None:
    latest = Storyline.objects.filter(merged_into=None).order_by("-last_day")
    ids = list(latest.values_list("id", flat=True)[:NAMED_STORYLINES])
    for start in range(0, len(ids), NAMED_AT_ONCE):
        storylines.names(ids[start : start + NAMED_AT_ONCE])
