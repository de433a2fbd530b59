"""What the commands that read a user's file of articles share."""

from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from crawler.importers import BadRow, Refused, Row, read
from crawler.outlets.fields import ArticleFields


class FileCommand(BaseCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--encoding", default="utf-8", help="such as utf-16 or cp1258")
        parser.add_argument(
            "--month-first", action="store_true", help="read 03/04/2025 as the 4th of March"
        )

    def read(self, path: str, options: dict[str, Any]) -> Iterator[Row | BadRow]:
        return read(path, options["encoding"], month_first=options["month_first"])

    def read_whole(self, path: str, options: dict[str, Any]) -> list[Row | BadRow]:
        """Reports the bad rows, and keeps them so that output can be aligned with the file."""
        try:
            rows = list(self.read(path, options))
        except Refused as refusal:
            raise CommandError(printable(str(refusal))) from refusal
        for row in rows:
            if isinstance(row, BadRow):
                self.note(str(row))
        return rows

    def note(self, message: str) -> None:
        self.stderr.write(printable(message), style_func=str)


def articles_in(rows: list[Row | BadRow]) -> list[ArticleFields]:
    """A bad row stands as an empty article."""
    return [row.fields if isinstance(row, Row) else ArticleFields() for row in rows]


def printable(text: str) -> str:
    """A file's own text must not reach the terminal as control codes."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
