import os
import sys
import tempfile
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, get_args

from django.core.management.base import BaseCommand, CommandError
from django.http import QueryDict
from django.utils import translation

from analytics.findings.keywords.queries import Idf
from analytics.methods.tone.scale import TONES
from trendsite.web.feature import datasets
from trendsite.web.files.datasets import Dataset, Export
from trendsite.web.files.downloads import WRITERS
from trendsite.web.files.folders import write_folder
from trendsite.web.files.formats import Chunks, TooLargeError
from trendsite.web.parameters import InputError
from trendsite.web.scope_form import FILTER_PARAMETERS
from trendsite.web.search_form import FIELDS

FOLDER = "folder"
FILTERS = (
    "from",
    "to",
    *FILTER_PARAMETERS,
    "q",
    "in",
    "keyword",
    "name",
    "story",
    "storyline",
    "n",
    "idf",
)


class Command(BaseCommand):
    help = "Write articles or findings to standard output, a file or a folder."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("what", choices=datasets())
        add("--format", choices=[*WRITERS, FOLDER], help="by default the file's ending, or jsonl")
        add("--output", type=Path, metavar="PATH")
        add("--from", action="append", metavar="DATE", help="the first day")
        add("--to", action="append", metavar="DATE", help="the last day")
        add("--source", action="append", metavar="HOST", help="may be repeated")
        add("--category", action="append", metavar="NAME", help="may be repeated")
        add("--without", action="append", metavar="NAME", help="a category to leave out")
        add("--province", action="append", metavar="NAME", help="may be repeated")
        add("--tone", action="append", choices=TONES, help="may be repeated")
        add("--promotion", action="append", choices=["true", "false"], help="only it, or none")
        add("--query", "-q", dest="q", action="append", metavar="QUERY", help="as on Search")
        add("--in", action="append", choices=FIELDS, help="where the query looks (all)")
        add("--keyword", action="append", metavar="TEXT", help="may be repeated")
        add("--name", action="append", metavar="TEXT", help="a person, organisation or place")
        add("--story", action="append", metavar="ID")
        add("--storyline", action="append", metavar="ID")
        add("-n", action="append", help="keywords for each article, or day and category (10)")
        per_day = "for keywords: `day` weighs them within a day and category, as in Võ (2021)"
        add("--idf", action="append", choices=get_args(Idf), help=per_day)

    @translation.override("en")
    def handle(self, *args: Any, what: str, output: Path | None, **options: Any) -> None:
        dataset = datasets()[what]
        kind = _format(dataset, options["format"], output)
        values = QueryDict(mutable=True)
        for name in FILTERS:
            values.setlist(name, options[name] or [])
        try:
            asked = Export.read(values)
            asked.bodies = True
            table = dataset.table(asked)
            if kind == FOLDER and output:
                with _draft(output) as draft:
                    write_folder(table, draft)
            else:
                _write(WRITERS[kind](table), output)
        except (InputError, TooLargeError) as error:
            raise CommandError(error) from error
        except OSError as error:
            raise CommandError(
                f"Cannot write {output or 'the export'}: {error.strerror}"
            ) from error


def _format(dataset: Dataset, asked: str | None, output: Path | None) -> str:
    ending = output.suffix[1:].lower() if output else ""
    has_folders = "zip" in dataset.formats
    is_folder = has_folders and output and (output.is_dir() or not (ending or output.exists()))
    kind = asked or (FOLDER if is_folder else ending if ending in WRITERS else "jsonl")
    if kind not in dataset.formats and not (kind == FOLDER and has_folders):
        raise CommandError(f"{dataset.name} comes as one of: {', '.join(dataset.formats)}.")
    if kind == FOLDER and (not output or (output.is_dir() and any(output.iterdir()))):
        raise CommandError("Give a new or empty folder as --output.")
    if kind in ("xlsx", "zip") and not output and sys.stdout.isatty():
        raise CommandError(f"This format cannot be shown here. Give --output FILE.{kind}.")
    return kind


def _write(chunks: Chunks, path: Path | None) -> None:
    if path is None:
        _print(chunks)
    elif path.exists() and not path.is_file():
        with path.open("wb") as device:
            device.writelines(chunks)
    else:
        with _draft(path) as draft, draft.open("wb") as file:
            file.writelines(chunks)


def _print(chunks: Chunks) -> None:
    """Writes to standard output and ends quietly under `| head`, without relying on SIGPIPE."""
    try:
        sys.stdout.buffer.writelines(chunks)
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes at exit


@contextmanager
def _draft(path: Path) -> Iterator[Path]:
    """Gives a path that replaces `path` only on success, so a failed export destroys nothing."""
    path = path.resolve()
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder) / path.name
        yield draft
        draft.replace(path)
