"""Reads ahead what long periods need, so that a server's first readers do not wait for it."""

from analytics.findings.search import suggestions
from analytics.findings.storylines.columns import storyline_column
from analytics.models.postings import BUCKETS
from analytics.store import postings, table
from analytics.store.story_columns import story_columns
from analytics.store.theme_columns import theme_columns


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
