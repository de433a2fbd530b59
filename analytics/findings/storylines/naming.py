"""What to call a storyline, from the articles that the reader can see."""

import re

import numpy as np

from analytics.findings.articles.whole_articles import segmented
from analytics.findings.storylines.columns import storyline_column
from analytics.findings.storylines.models import Storyline
from analytics.methods.storylines.naming import Text, name_of
from analytics.store import mask, table
from analytics.store.cache import Cache
from analytics.store.table import ArticleTable
from analytics.store.vocabulary import Vocabulary
from crawler.models import Article

SAMPLE = 80
KEPT_NAMES = 2000

_names = Cache[str](KEPT_NAMES)


def name(storyline: Storyline, reports: ArticleTable) -> str:
    """An editor's name for it, else one from these visible articles of it."""
    if storyline.name and not _tells_of_the_blocked(storyline):
        return storyline.name
    sample = reports.at(np.unique(np.linspace(0, len(reports) - 1, SAMPLE).astype(int)))
    return _names.get(storyline.id, version_of(sample), lambda _: _from_words(sample))


def version_of(articles: ArticleTable) -> tuple[bytes, int]:
    """Changes when these are other articles, or when any of them is edited."""
    stamps = articles.columns.packed.stamps
    days = map(articles.date_of, np.unique(articles.day))
    return articles.id.tobytes(), sum(stamps[day] for day in days)


def _from_words(articles: ArticleTable) -> str:
    ids = articles.id.tolist()
    words = segmented(ids, Vocabulary(), bodies=False)
    return name_of([Text(*words[id]) for id in ids if id in words])


def _tells_of_the_blocked(storyline: Storyline) -> bool:
    """Whether the editor's name has a syllable that only blocked articles of it hold."""
    if not mask.any_blocks():
        return False
    around = table.unmasked_days(storyline.first_day, storyline.last_day)
    members = around.where(storyline_column(around) == storyline.id)
    hidden = mask.hidden(members)
    suspect = _syllables(storyline.name) & _syllables_in(members.id[hidden])
    return bool(suspect and suspect - _syllables_in(members.id[~hidden]))


def _syllables_in(ids: np.ndarray) -> set[str]:
    articles = Article.objects.only("title", "description").in_bulk(ids.tolist()).values()
    return _syllables(" ".join(f"{article.title} {article.description}" for article in articles))


def _syllables(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))
