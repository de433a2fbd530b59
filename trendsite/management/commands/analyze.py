import os
import time
from contextlib import suppress
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils import translation
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TaskID, TimeElapsedColumn

from analytics.pipeline import bad_articles, memory, runner, stages
from trendsite.background import jobs
from trendsite.background.analyst import Analyst, ProcessEnded

LARGE_IMPORT = 5000  # articles; for fewer, a second process costs more than it gains


class Command(BaseCommand):
    help = "Analyse everything that is pending, as the nightly job does."

    @translation.override("en")
    def handle(self, *args: Any, **options: Any) -> None:
        started = time.monotonic()
        memory.collect_seldom()
        columns = "{task.description}", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
        console = Console(stderr=True, quiet=not options["verbosity"])
        # Translated here, since `report` is called in the stages' threads.
        labels = {name: str(stage.label) for name, stage in stages.declared().items()}
        bars: dict[str, TaskID] = {}

        with Progress(*columns, console=console, disable=not console.is_terminal) as progress:

            def report(stage: str, done: int, total: int) -> None:
                label = labels[stage]
                if stage not in bars:
                    bars[stage] = progress.add_task(label)
                    if progress.disable:
                        console.print(f"{time.monotonic() - started:5.0f} s  {label}: {total:,}")
                progress.update(bars[stage], completed=done, total=total)

            try:
                bad_articles.readmit()
                errors = _run_all(report)
            except Exception as error:
                if not bad_articles.is_blameless(error):
                    raise
                raise CommandError(f"Stopped, and can be run again: {error}") from error

        if left_out := bad_articles.left_out().count():
            console.print(f"Articles left out, as they made a stage fail: {left_out:,}")
        if errors:
            raise CommandError("; ".join(f"{stage}: {error}" for stage, error in errors.items()))
        console.print(f"Analysed in {time.monotonic() - started:.0f} s.")


def _run_all(report: runner.Report) -> dict[str, str]:
    """Threads take turns at Python, so a second process helps with a large import."""
    if stages.declared()["words"].backlog() < LARGE_IMPORT or os.cpu_count() == 1:
        return runner.run_all(report)
    analyst = Analyst()

    def helper(stage: str) -> None:
        with suppress(ProcessEnded):  # this process then does the rest
            analyst.run(jobs.run_stage, stage)

    try:
        return runner.run_all(report, helper)
    finally:
        analyst.end()
