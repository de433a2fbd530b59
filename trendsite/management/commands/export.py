import signal
import sys
import tempfile
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from django.core.management.base import BaseCommand, CommandError
from django.http import QueryDict
from django.utils import translation

from analytics.queries.keywords import MAX_KEYWORDS
from trendsite.exports import formats
from trendsite.exports.datasets import DATASETS, Request
from trendsite.pages import parameters
from trendsite.pages.scope_form import ALL_DATES, read_scope


class Command(BaseCommand):
    help = "Write articles or findings to standard output or to a file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("what", choices=DATASETS)
        add("--format", choices=formats.WRITERS, help="by default the file's ending, or jsonl")
        add("--output", type=Path, metavar="FILE")
        add("--from", action="append", metavar="DATE", help="the first day")
        add("--to", action="append", metavar="DATE", help="the last day")
        add("--source", action="append", metavar="HOST", help="may be repeated")
        add("--category", action="append", metavar="NAME", help="may be repeated")
        add("-n", action="append", help="keywords for each article, or day and category (10)")
        add(
            "--idf",
            choices=["background", "day"],
            default="background",
            help="for keywords: `day` weighs them within one day and category, as the thesis does",
        )

    @translation.override("en")
    def handle(self, *args: Any, what: str, output: Path | None, **options: Any) -> None:
        ending = output.suffix[1:].lower() if output else ""
        kind = options["format"] or (ending if ending in formats.WRITERS else "jsonl")
        if kind == "xlsx" and not output and sys.stdout.isatty():
            raise CommandError("A spreadsheet cannot be shown here. Give --output FILE.xlsx.")
        dataset = DATASETS[what]
        try:
            rows = dataset.rows(_request(options))
            with _opened(output) as file:
                formats.WRITERS[kind](file, dataset.columns, rows)
        except (parameters.InputError, formats.TooLargeError) as error:
            raise CommandError(error) from error
        except OSError as error:
            raise CommandError(
                f"Cannot write {output or 'the export'}: {error.strerror}"
            ) from error


def _request(options: dict[str, Any]) -> Request:
    values = QueryDict(mutable=True)
    for name in ("from", "to", "source", "category", "n"):
        values.setlist(name, options[name] or [])
    return Request(
        scope=read_scope(values, ALL_DATES),
        any_date=not (options["from"] or options["to"]),
        n=parameters.number(values, "n", Request.n, MAX_KEYWORDS),
        idf=options["idf"],
    )


@contextmanager
def _opened(path: Path | None) -> Iterator[IO[bytes]]:
    if path is None:
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # `| head` ends the export quietly
        yield sys.stdout.buffer
    elif path.exists() and not path.is_file():
        with path.open("wb") as device:
            yield device
    else:
        # An export that fails must not destroy the file that it was to replace.
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder) / path.name
            with draft.open("wb") as file:
                yield file
            draft.replace(path)
