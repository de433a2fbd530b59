"""Reads ahead what long periods need, so that a server's first readers do not wait for it."""

from datetime import timedelta

from analytics.findings.bursts.queries import timeline
from analytics.findings.related.queries import related_words
from analytics.findings.search import suggestions
from analytics.findings.storylines import queries as storylines
from analytics.findings.storylines.columns import storyline_column
from analytics.findings.storylines.models import Storyline
from analytics.findings.topics.queries import latest_week, week_of
from analytics.models.postings import BUCKETS
from analytics.store import postings, table
from analytics.store.scope import Scope
from analytics.store.story_columns import story_columns
from analytics.store.table import ArticleTable
from analytics.store.theme_columns import theme_columns
from common import clock

NAMED_STORYLINES = 300  # the latest; a name takes about 15 ms to make
NAMED_AT_ONCE = 20
NAMED_WEEKS = 6  # as many as the page of topics follows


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
        _open_a_keyword(articles)
        _name_storylines()
        _name_topics()


def _open_a_keyword(articles: ArticleTable) -> None:
    """Loads the compiled code and the word vectors that a keyword's page needs."""
    for keyword in articles.tally("head").commonest(1).tolist():
        timeline(Scope.of_days(clock.today(), clock.today()), keyword)
        related_words(keyword)


def _name_storylines() -> None:
    latest = Storyline.objects.filter(merged_into=None).order_by("-last_day")
    ids = list(latest.values_list("id", flat=True)[:NAMED_STORYLINES])
    for start in range(0, len(ids), NAMED_AT_ONCE):
        storylines.names(ids[start : start + NAMED_AT_ONCE])


def _name_topics() -> None:
    """A week's topics take the names that its storylines had then, which are others than now."""
    if latest := latest_week():
        for back in range(NAMED_WEEKS):
            day = latest - timedelta(weeks=back)
            week_of(Scope.of_days(day, day), day)
