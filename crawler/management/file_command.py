"""What the commands that read a user's file of articles share."""

from argparse import ArgumentParser, ArgumentTypeError
from contextlib import suppress
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from crawler.importers import BadRow, Reading, Refused, Row, read, report
from crawler.importers.columns import field_named
from crawler.importers.problems import FLAGS
from crawler.outlets.fields import ArticleFields

ANSWERS = "story"  # a column that `cluster` reads from `Row.extra`
FIELDS = "title, lead, body, date, time, timezone, url, source, category, author or tags"


class FileCommand(BaseCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--encoding", default="utf-8", help="such as cp1258")
        parser.add_argument(
            "--month-first", action="store_true", help="read 03/04/2025 as the 4th of March"
        )
        parser.add_argument(
            "--column",
            action="append",
            type=_choice,
            metavar="FIELD=NAME",
            help=f"read a field from the column NAME, or from none if NAME is empty: {FIELDS}",
        )

    def reading(self, paths: list[str], options: dict[str, Any]) -> Reading:
        """The options as a `Reading`. Stops at once if a chosen column is in none of the files."""

        def new() -> Reading:
            chosen = dict(options["column"] or [])
            return Reading(options["encoding"], month_first=options["month_first"], chosen=chosen)

        try:
            trial = new()
        except Refused as refusal:
            raise CommandError(printable(str(refusal))) from refusal
        for path in paths:
            with suppress(Refused):  # the reading proper reports it
                rows = read(path, trial)
                while trial.missing() and next(rows, None) is not None:
                    pass
        if trial.missing() and trial.columns:
            message = f"There is no column “{trial.missing()[0]}”. The columns are: "
            raise CommandError(printable(message + ", ".join(trial.columns)))
        return new()

    def read_whole(self, path: str, options: dict[str, Any]) -> list[Row | BadRow]:
        """Reports the bad rows, and keeps them so that output can be aligned with the file."""
        reading = self.reading([path], options)
        try:
            rows = list(read(path, reading))
        except Refused as refusal:
            raise CommandError(printable(str(refusal))) from refusal
        for row in rows:
            if isinstance(row, BadRow):
                self.note(str(row))
        for name in [name for name in reading.columns if name.lower() == ANSWERS]:
            del reading.columns[name]
        for sentence in report.not_read(reading, FLAGS):
            self.note(sentence)
        return rows

    def note(self, message: str) -> None:
        self.stderr.write(printable(message), style_func=str)


def _choice(text: str) -> tuple[str, str]:
    name, equals, column = text.partition("=")
    if not equals or not (field := field_named(name)):
        raise ArgumentTypeError(f"write FIELD=NAME, where FIELD is {FIELDS}")
    return field, column.strip()


def articles_in(rows: list[Row | BadRow]) -> list[ArticleFields]:
    """Each row's fields, with an empty article for a bad row."""
    return [row.fields if isinstance(row, Row) else ArticleFields() for row in rows]


def printable(text: str) -> str:
    """Turns control codes into spaces, so that a file's text cannot steer the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
