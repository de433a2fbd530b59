"""The articles behind a figure."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from analytics.findings.categories.queries import Label, article_categories
from analytics.findings.keywords.queries import keyword_texts
from analytics.findings.stories.headlines import shown_articles
from analytics.findings.tones.queries import Tone, article_tones
from analytics.methods.ids import among
from analytics.models import DayKeywords
from analytics.models.days import filing_day
from analytics.store import postings
from analytics.store.table import ArticleTable, unmasked_days
from crawler.models import Article, Source

KEYWORDS_SHOWN = 5


@dataclass(frozen=True)
class ArticleLine:
    """What a page may show of an article. The body is its publisher's."""

    id: int
    title: str
    lead: str
    url: str
    outlet: str
    published: datetime | None
    time_known: bool
    keywords: list[str]
    labels: list[Label]
    tone: Tone | None = None


def holding_all(table: ArticleTable, keyword_ids: Sequence[int]) -> ArticleTable:
    for keyword in keyword_ids:
        table = table.where(postings.holding(table, keyword))
    return table


def with_all_in_head(table: ArticleTable, keyword_ids: Sequence[int]) -> ArticleTable:
    """The articles that have all these keywords in the title or the lead."""
    around = unmasked_days(*table.span())
    for keyword in keyword_ids:
        table = table.where(among(table.id, around.id[around.head.holding(keyword)]))
    return table


@dataclass(frozen=True)
class NewestFirst:
    """A table's article ids, as a list that sorts only the days that a slice of it needs.

    Within a day, those without a time come last.
    """

    table: ArticleTable

    def __len__(self) -> int:
        return len(self.table)

    def __getitem__(self, wanted: slice) -> list[int]:
        start, stop, _ = wanted.indices(size := len(self))
        if start >= stop:
            return []
        day = self.table.day
        first, end = (
            day.searchsorted(day[size - stop]),
            day.searchsorted(day[size - start - 1], "right"),
        )
        days = self.table.at(np.arange(first, end))
        ids = days.id[np.lexsort((days.id, days.second, days.day))[::-1]]
        return ids[start - (size - end) : stop - (size - end)].tolist()


def outlet_counts(table: ArticleTable) -> list[tuple[str, int]]:
    """Outlets by name, the one with most articles first."""
    counts = np.bincount(table.source)
    sources = Source.objects.filter(id__in=np.flatnonzero(counts).tolist())
    named = [(name, int(counts[id])) for id, name in sources.values_list("id", "name")]
    return sorted(named, key=lambda outlet: -outlet[1])


def article_lines(ids: Iterable[int]) -> list[ArticleLine]:
    """These articles' lines, in the order given and in a fixed number of queries."""
    wanted = [int(id) for id in ids]
    found = shown_articles(wanted)
    articles = [found[id] for id in wanted if id in found]
    labels = article_categories(found)
    tones = article_tones(found)
    best = best_keywords(articles, KEYWORDS_SHOWN)
    return [
        ArticleLine(
            id=article.id,
            title=article.title,
            lead=article.description,
            url=article.url,
            outlet=article.source.name,
            published=article.published,
            time_known=article.time_known,
            keywords=best.get(article.id, []),
            labels=labels[article.id],
            tone=tones.get(article.id),
        )
        for article in articles
    ]


def article_titles(ids: Iterable[int]) -> dict[int, tuple[str, str]]:
    """Each article's title and address. It suits far more articles than a list shows."""
    found = Article.objects.filter(id__in=list(ids)).values_list("id", "title", "url")
    return {id: (title, url) for id, title, url in found}


def best_keywords(articles: list[Article], n: int) -> dict[int, list[str]]:
    days = {filing_day(article.id, article.day) for article in articles}
    ids = [article.id for article in articles]
    best = {
        int(columns["id"][place]): top.row(place)[:n].tolist()
        for columns, top in DayKeywords.objects.filter(day__in=days).values_list("articles", "top")
        for place in np.flatnonzero(np.isin(columns["id"], ids))
    }
    texts = keyword_texts({keyword for row in best.values() for keyword in row})
    return {id: [texts[keyword] for keyword in row] for id, row in best.items()}
