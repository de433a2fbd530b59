"""Reads ahead what long periods need, so that a server's first readers do not wait for it."""

from analytics.models.postings import BUCKETS
from analytics.queries import postings, suggestions, table
from analytics.queries.story_columns import story_columns
from analytics.queries.theme_columns import theme_columns


def warm() -> None:
    articles = table.unmasked("top", "head")
    if len(articles):
        story_columns(articles)
        theme_columns(articles)
        postings.holders(articles, range(BUCKETS))
        suggestions.known()
