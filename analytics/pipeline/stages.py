"""What a stage declares about itself. Everything else about its running is derived from that."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import cache

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db.models import QuerySet
from django.utils.functional import Promise
from django.utils.module_loading import import_string

from analytics.models import ArticleWords, StageRecord, StaleDay


@dataclass(frozen=True, eq=False)
class Stage:
    """One step of the analysis. List it in `settings.STAGES`, below the stages that it names."""

    name: str
    label: str | Promise
    # Yields the units done after each committed batch. It may be stopped or killed at any point.
    run: Callable[[], Iterator[int]]
    # Counts the units that wait, if they are not simply its stale days.
    waiting: Callable[[], int] | None = None
    # A day that one of these stages changes becomes stale for this one.
    reads: tuple[str, ...] = ()
    # It must agree with them article by article, so a day that is only touched up is stale too.
    exact: bool = False
    # It waits for these stages too, but their changes leave its days as they are.
    needs: tuple[str, ...] = ()
    # It waits at night for every stage listed above it.
    needs_all: bool = False
    nightly: bool = False
    # Any number of workers may be in it, each with its own days. Otherwise one at a time.
    shared: bool = False
    # It starts on a large import only when the stages before it have finished all of it.
    # Its findings then do not depend on how many workers shared the import.
    waits_for_archive: bool = False
    # Few stages wait for it, so after a large import `analyze` gives it to a second process.
    aside: bool = False
    # It reads old text without marking days, so no text expires while it is failing.
    learns_from_text: bool = False
    # Reads these articles as the stage does and saves nothing, to find one that makes it raise.
    trial: Callable[[list[int]], object] | None = None
    # The ids of the articles that wait, if they are not simply those of its stale days.
    queued: Callable[[], Iterable[int]] | None = None

    @property
    def earlier(self) -> list["Stage"]:
        """The stages that it waits for."""
        every = declared()
        names = list(every)[: list(every).index(self.name)] if self.needs_all else ()
        return [every[name] for name in (*self.reads, *self.needs, *names)]

    def backlog(self) -> int:
        return self.waiting() if self.waiting else self.due_days().count()

    def waiting_articles(self) -> list[int]:
        days = StaleDay.objects.filter(stage=self.name).values("day")
        on_them = ArticleWords.objects.filter(day__in=days).values_list("pk", flat=True)
        return list(self.queued() if self.queued else on_them)

    def due_days(self) -> QuerySet[StaleDay]:
        """Its stale days, without those that rest after a failure or wait for an earlier stage."""
        unready = StaleDay.objects.filter(stage__in=self.reads + self.needs).values("day")
        return StaleDay.objects.due(self.name).exclude(day__in=unready)

    def outdate(self, days: Iterable[date], *, whole: bool = True) -> None:
        """Marks these days stale for this stage. Call it in the transaction that outdates them."""
        StaleDay.add([self.name], days, whole=whole)

    def outdate_all(self) -> None:
        self.outdate(ArticleWords.objects.values_list("day", flat=True).distinct())

    def outdate_readers(self, days: Iterable[date], *, whole: bool = True) -> None:
        """Marks these days stale for the stages that read this one. Call it as they are saved."""
        readers = [name for name, stage in declared().items() if self.name in stage.reads]
        StaleDay.add(readers, days, whole=whole)

    def outdate_exact_readers(self, days: Iterable[date]) -> None:
        """The same for days that were only touched up, which most stages need not do again."""
        exact = [stage for stage in declared().values() if stage.exact]
        StaleDay.add([stage.name for stage in exact if self.name in stage.reads], days)


@cache
def declared() -> dict[str, Stage]:
    """The stages by name, in the order in which they run."""
    stages: dict[str, Stage] = {}
    for stage in map(import_string, settings.STAGES):
        if missing := {*stage.reads, *stage.needs} - stages.keys():
            raise ImproperlyConfigured(f"STAGES must list {sorted(missing)} above {stage.name}.")
        stages[stage.name] = stage
    return stages


def fresh() -> list[Stage]:
    """The stages that run as articles arrive."""
    return [stage for stage in declared().values() if not stage.nightly]


def fill_in_new() -> None:
    """Gives the whole archive to each stage that has never run, as after an upgrade."""
    if ArticleWords.objects.exists():
        known = set(StageRecord.objects.values_list("name", flat=True))
        for stage in declared().values():
            if stage.reads and stage.name not in known:
                stage.outdate_all()
