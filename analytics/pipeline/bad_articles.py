"""Finds the articles that make a stage raise, and leaves them out of the analysis.

Such an article stays stored but loses its words, from which every other finding derives. It is
tried again when it is edited, and by `analyze`.
"""

import logging
from collections.abc import Callable, Iterator
from itertools import islice

from django.db import transaction
from django.db.models import QuerySet

from analytics.findings.keywords import inputs
from analytics.findings.search import stage as search
from analytics.methods.keywords.reading import Articles
from analytics.models import ArticleWords, StaleDay
from analytics.models.keywords import TOP_KEYWORDS
from analytics.models.search import Passage, passage_rows
from analytics.store.vocabulary import Vocabulary
from common import incidents, leases
from common.models import Incident
from crawler.models import Article

MOST_CULPRITS = 50  # when more of one batch raise, the stage itself is broken
CONTROLS = 5

Trial = Callable[[list[int]], object]  # reads these articles as a stage does, and saves nothing

log = logging.getLogger(__name__)


def is_blameless(error: BaseException) -> bool:
    """Whether the work was cut off from outside, and only needs doing again."""
    return isinstance(error, leases.Lost) or bool(incidents.outage(error))


def screen_after_failure(stage: str, marks: list[StaleDay]) -> int:
    if stage == "search":
        suspects = ArticleWords.objects.filter(indexed=False).order_by("-day")[: search.BATCH]
    elif marks and marks[0].stage in TRIALS:
        stage = marks[0].stage
        suspects = ArticleWords.objects.filter(day__in=[mark.day for mark in marks])
    else:
        return 0
    return screen(stage, list(suspects.values_list("pk", flat=True)))


def screen(stage: str, suspects: list[int]) -> int:
    """Leaves out those that raise alone, provided that some article does not. Returns how many."""
    trial = TRIALS[stage]
    controls = [*suspects[:CONTROLS], *ArticleWords.objects.values_list("pk", flat=True)[:CONTROLS]]
    if not suspects or all(_error(trial, [article]) for article in controls):
        return 0
    culprits = dict(islice(_culprits(trial, suspects), MOST_CULPRITS + 1))
    if len(culprits) > MOST_CULPRITS:
        return 0
    for article, error in culprits.items():
        log.error(
            "Article %d made the %s stage fail, and is left out", article, stage, exc_info=error
        )
        _leave_out(article, stage, error)
    return len(culprits)


def records() -> QuerySet[Incident]:
    return Incident.objects.filter(kind=Incident.Kind.ARTICLE_LEFT_OUT)


def left_out() -> QuerySet[Article]:
    ids = [int(item) for item in records().values_list("item", flat=True)]
    return Article.objects.filter(id__in=ids, words=None)


@transaction.atomic
def readmit() -> None:
    left_out().update(changed=True)
    records().delete()


def _culprits(trial: Trial, ids: list[int]) -> Iterator[tuple[int, Exception]]:
    if not (error := _error(trial, ids)):
        return
    if len(ids) == 1:
        yield ids[0], error
    else:
        yield from _culprits(trial, ids[: len(ids) // 2])
        yield from _culprits(trial, ids[len(ids) // 2 :])


def _error(trial: Trial, ids: list[int]) -> Exception | None:
    try:
        trial(ids)
    except Exception as error:
        if is_blameless(error):
            raise
        return error
    return None


@transaction.atomic
def _leave_out(article: int, stage: str, error: Exception) -> None:
    Article.objects.filter(id=article).update(changed=False)
    words = ArticleWords.objects.filter(pk=article)
    StaleDay.add(["labels", "keywords", "stories"], words.values_list("day", flat=True))
    words.delete()
    Passage.objects.filter(article=article).delete()
    incidents.note(Incident.Kind.ARTICLE_LEFT_OUT, stage, article, incidents.describe(error))


def _texts(ids: list[int]) -> list[tuple[int, str, str, str]]:
    return list(
        Article.objects.filter(id__in=ids).values_list("id", "title", "description", "body")
    )


def _segmented(ids: list[int]) -> Articles:
    found = ArticleWords.objects.filter(pk__in=ids).values_list(*inputs.WORD_COLUMNS)
    return inputs.as_articles(list(found))


def _words(ids: list[int]) -> object:
    from analytics.text.segmentation import segment_packed

    return segment_packed([text for _, *texts in _texts(ids) for text in texts])


def _search(ids: list[int]) -> object:
    return [passage_rows(*article) for article in _texts(ids)]


def _labels(ids: list[int]) -> object:
    from analytics.findings.categories.stored import article_texts
    from analytics.methods.categories.features import count

    return count(article_texts(ids))


def _keywords(ids: list[int]) -> object:
    from analytics.methods.keywords.extraction import Extractor

    lexicon, rules = inputs.load_lexicon(), inputs.load_rules()
    return Extractor(Vocabulary().texts, lexicon, rules).extract(_segmented(ids), TOP_KEYWORDS)


def _stories(ids: list[int]) -> object:
    from analytics.methods.gowstream.features import news_texts
    from analytics.text.routine import formula_of, kind_of

    read = _segmented(ids)
    routines = [(kind_of(title), formula_of(title)) for _, title, _, _ in _texts(ids)]
    return routines, news_texts(read.words, read.title_end, read.lead_end, Vocabulary().texts)


# The stages that read an article's text or words. The rest read only what these found.
TRIALS: dict[str, Trial] = {
    "words": _words,
    "search": _search,
    "labels": _labels,
    "keywords": _keywords,
    "stories": _stories,
}
