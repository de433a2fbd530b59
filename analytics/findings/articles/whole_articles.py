"""Articles with their text and findings, for exports and the API."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np
from django.db.models import Q

from analytics.findings.articles.listing import best_keywords
from analytics.findings.categories.queries import labels_of
from analytics.findings.names.of_articles import Named, names_of_articles
from analytics.findings.storylines.columns import storyline_column
from analytics.findings.tones.queries import Tone, article_tones
from analytics.models import ArticleWords
from analytics.models.days import EARLIEST_FILING_DAY, filing_day
from analytics.store import table
from analytics.store.scope import UNCATEGORISED, Scope
from analytics.store.story_columns import story_columns
from analytics.store.table import ArticleTable
from analytics.store.visible import visible_articles
from analytics.store.vocabulary import Vocabulary
from common import clock
from crawler.models import Article, Section, Source

AT_ONCE = 1000
DAYS_AHEAD = timedelta(days=3)  # the store takes no later date

Narrow = Callable[[ArticleTable], ArticleTable]


@dataclass(frozen=True)
class WholeArticle:
    article: Article
    source: Source
    section: str
    category: str | None  # an editor's, else the publisher's
    guessed_category: str | None  # apart, so that the classifier never trains on its own guesses
    extra_categories: list[str]
    keywords: list[str]
    people: list[Named]
    organisations: list[Named]
    places: list[Named]
    provinces: list[str]
    story: int | None
    storyline: int | None
    tone: Tone | None


def whole_articles(
    scope: Scope, n: int, *, any_date: bool, bodies: bool, narrow: Narrow | None = None
) -> Iterator[list[WholeArticle]]:
    """Yields the scope's articles in batches, by day and id; with `any_date`, the undated too.

    Articles that await analysis come unless there is a `narrow`, which could not judge them.
    """
    if any_date:
        scope = scope.over(EARLIEST_FILING_DAY, clock.today() + DAYS_AHEAD)
    # In this order, one that is analysed meanwhile is found twice rather than never.
    needs_analysis = narrow or scope.provinces or scope.tones or scope.promotion is not None
    waiting = [] if needs_analysis else _unanalysed(scope, any_date)
    analysed = narrow(table.load(scope)) if narrow else table.load(scope)
    ids = np.append(analysed.id, np.array([id for id, _ in waiting], np.int32))
    days = np.append(analysed.day, [(day - analysed.first_day).days for _, day in waiting])
    ids, first = np.unique(ids, return_index=True)
    ordered = ids[np.argsort(days[first], kind="stable")]
    for start in range(0, len(ordered), AT_ONCE):
        some = ordered[start : start + AT_ONCE].tolist()
        # A long export must obey a rule that was made, or an edit that came, since it began.
        visible = visible_articles(some)
        yield described(analysed, [id for id in some if id in visible], n, bodies=bodies)


def described(among: ArticleTable, ids: Sequence[int], n: int, bodies: bool) -> list[WholeArticle]:
    """These articles with their findings, in the order given. Stories come from `among`."""
    stored = Article.objects.all() if bodies else Article.objects.defer("body")
    found = {article.id: article for article in stored.filter(id__in=ids)}
    articles = [found[id] for id in ids if id in found]
    own = among.where(np.isin(among.id, ids))
    stories = dict(zip(own.id.tolist(), story_columns(own).story.tolist(), strict=True))
    storylines = dict(zip(own.id.tolist(), storyline_column(own).tolist(), strict=True))
    keywords, names = best_keywords(articles, n), names_of_articles(articles)
    tones = article_tones(found)
    labels = labels_of([(article.id, article.section_id, article.day) for article in articles])
    sources = Source.objects.in_bulk({article.source_id for article in articles})
    sections = Section.objects.in_bulk({a.section_id for a in articles if a.section_id})

    def whole(article: Article) -> WholeArticle:
        main = {one.guessed: one.category.name for one in labels[article.id] if not one.extra}
        return WholeArticle(
            article=article,
            source=sources[article.source_id],
            section=sections[article.section_id].name if article.section_id in sections else "",
            category=main.get(False),
            guessed_category=main.get(True),
            extra_categories=[one.category.name for one in labels[article.id] if one.extra],
            keywords=keywords.get(article.id, []),
            **names[article.id]._asdict(),
            story=stories.get(article.id) or None,
            storyline=storylines.get(article.id) or None,
            tone=tones.get(article.id),
        )

    return [whole(article) for article in articles]


def segmented(
    ids: Sequence[int], vocabulary: Vocabulary, bodies: bool
) -> dict[int, tuple[list[str], list[str]]]:
    """The words of each analysed article's title, and of the rest. "" ends a sentence."""
    found = list(ArticleWords.objects.filter(article__in=ids))
    kept = [words.ids if bodies else words.ids[: words.lead_end] for words in found]
    if found:
        vocabulary.texts(np.unique(np.concatenate(kept)))  # in a few queries, not one an article
    texts = map(vocabulary.texts, kept)
    return {
        words.article_id: (text[: words.title_end], text[words.title_end :])
        for words, text in zip(found, texts, strict=True)
    }


def _unanalysed(scope: Scope, any_date: bool) -> list[tuple[int, date]]:
    stored = Article.objects.filter(_filters(scope, any_date)).values_list("id", flat=True)
    waiting = np.setdiff1d(np.fromiter(stored, np.int32), table.unmasked().id).tolist()
    dated = Article.objects.only("day").in_bulk(waiting)
    return [(id, filing_day(id, article.day)) for id, article in dated.items()]


def _filters(scope: Scope, any_date: bool) -> Q:
    filters = Q()
    if not any_date:
        filters = Q(day__range=(scope.first_day, scope.last_day))
        if scope != scope.over(scope.first_day, scope.last_day):
            filters &= Q(published__gte=scope.start, published__lt=scope.end)
    if scope.sources:
        filters &= Q(source__in=scope.sources)
    if scope.categories:
        filters &= _published_in(scope.categories)
    if scope.without:
        filters &= ~_published_in(scope.without)
    return filters


def _published_in(categories: frozenset[int]) -> Q:
    named = Q(section__category__in=categories)
    return named | Q(section__category__isnull=True) if UNCATEGORISED in categories else named
