"""The stories stage: gives each new or edited article a story, one day at a time."""

from collections.abc import Iterator

from django.utils.translation import gettext_lazy as _

from analytics.findings.keywords import inputs
from analytics.pipeline import stale
from analytics.pipeline.stages import Stage
from analytics.store.vocabulary import Vocabulary
from crawler.models import Article


def run() -> Iterator[int]:
    # These bring in numba and SciPy, which `backlog` and the editors' forms do without.
    from analytics.findings.stories import placing, redating
    from analytics.findings.stories.reading import Reader

    reader = Reader()
    for marked in stale.days(STAGE):
        with stale.working_on(marked):
            # A re-dated article is placed on its new day first, so that its story can follow it.
            for day in [marked.day, *redating.destinations(marked.day)]:
                while not placing.place(day, reader):
                    yield 0
            redating.release(marked)
        yield 1


def _trial(ids: list[int]) -> object:
    from analytics.methods.gowstream.features import news_texts
    from analytics.text.routine import formula_of, kind_of

    read = inputs.articles_among(ids)
    titles = Article.objects.filter(id__in=ids).values_list("title", flat=True)
    routines = [(kind_of(title), formula_of(title)) for title in titles]
    return routines, news_texts(read.words, read.title_end, read.lead_end, Vocabulary().texts)


STAGE = Stage(
    "stories",
    _("Grouping stories"),
    run,
    reads=("words",),
    needs=("phrases",),  # only so that their peaks of memory do not meet
    waits_for_archive=True,
    aside=True,
    trial=_trial,
)
