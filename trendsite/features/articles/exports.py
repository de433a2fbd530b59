"""Exports articles: as rows, as texts, and by keyword."""

from collections.abc import Iterator
from datetime import date
from itertools import chain
from operator import itemgetter

from django.utils.translation import gettext_lazy as _

from analytics.findings.articles.whole_articles import WholeArticle, segmented, whole_articles
from analytics.store.vocabulary import Vocabulary
from trendsite.features.articles.feature import feature
from trendsite.features.articles.fields import fields_of
from trendsite.web.files import folders
from trendsite.web.files.datasets import Export, Rows
from trendsite.web.provenance import NO_CATEGORY

# A field of `WholeArticle` becomes a column by being named here.
COLUMNS = (
    "url source category published title description body author tags keywords story "
    "guessed_category extra_categories outlet_name outlet_section id expired day storyline "
    "people organisations places provinces tone promotion tone_by promotion_by"
)


@feature.export(
    _("Articles"), _("One row for each article, with its keywords and story."), COLUMNS, "articles"
)
def articles(asked: Export) -> Rows:
    row = itemgetter(*COLUMNS.split())
    for whole in chain.from_iterable(_batches(asked, asked.bodies)):
        article, fields = whole.article, fields_of(whole)
        fields["published"] = article.published if article.time_known else article.day
        fields["body"] = article.body if asked.bodies else ""
        fields["outlet_name"], fields["outlet_section"] = whole.source.name, whole.section
        yield row(fields)


@feature.export(
    _("Article texts"),
    _("A text file for each article, by day and category."),
    folders.COLUMNS,
    "articles",
)
def raw_articles(asked: Export) -> Rows:
    for whole in chain.from_iterable(_batches(asked, asked.bodies)):
        article = whole.article
        paragraphs = [article.description, article.body if asked.bodies else ""]
        yield *_filed(whole), article.title, "\n".join(filter(None, paragraphs))


@feature.export(
    _("Article texts, split into words"),
    _("The same, a sentence a line, with words written as thành_phố."),
    folders.COLUMNS,
    "articles",
)
def segmented_articles(asked: Export) -> Rows:
    vocabulary = Vocabulary()
    for batch in _batches(asked, bodies=False):
        words = segmented([whole.article.id for whole in batch], vocabulary, asked.bodies)
        for whole in batch:
            if whole.article.id in words:
                title, rest = words[whole.article.id]
                yield *_filed(whole), _sentences(title).replace("\n", " "), _sentences(rest)


@feature.export(
    _("Keywords per article"),
    _("One row for each article and keyword."),
    "day category id title rank keyword",
    "articles",
)
def article_keywords(asked: Export) -> Rows:
    for whole in chain.from_iterable(_batches(asked, bodies=False)):
        for rank, keyword in enumerate(whole.keywords, start=1):
            yield *_filed(whole), whole.article.title, rank, keyword


def _batches(asked: Export, bodies: bool) -> Iterator[list[WholeArticle]]:
    narrow, any_date = asked.among if asked.conditions else None, not asked.is_dated
    return whole_articles(asked.scope, asked.n, any_date=any_date, bodies=bodies, narrow=narrow)


def _filed(whole: WholeArticle) -> tuple[date | None, str, int]:
    category = whole.category or whole.guessed_category or NO_CATEGORY
    return whole.article.day, category, whole.article.id


def _sentences(words: list[str]) -> str:
    """Writes a sentence a line, with the syllables of a word joined by underscores."""
    text = "\t".join(words).replace(" ", "_")
    return text.replace("\t\t", "\n").replace("\t", " ").strip()
