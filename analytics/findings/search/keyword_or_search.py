"""What a timeline, a burst or a list of related words is about: a keyword or a search."""

import numpy as np

from analytics.findings.keywords.queries import stored_keyword
from analytics.findings.search.matching import Search
from analytics.store import postings
from analytics.store.table import ArticleTable
from analytics.text.highlights import marked

Subject = int | Search  # a keyword's id


def about(table: ArticleTable, subject: Subject) -> np.ndarray:
    """A mask of the table's articles that hold the keyword or match the search."""
    if isinstance(subject, Search):
        return subject.mask(table)
    return postings.holding(table, subject)


def only_repeats(text: str, subject: Subject) -> bool:
    """Whether a keyword is made of nothing but a search's own words."""
    return isinstance(subject, Search) and all(
        hit for _, hit in marked(text, subject.query.phrases)
    )


def keyword_of(subject: Subject) -> int:
    """The id of the keyword that the subject is or spells, or 0."""
    if not isinstance(subject, Search):
        return subject
    keyword = stored_keyword(subject.query.plain) if subject.query.plain else None
    return keyword.id if keyword else 0
