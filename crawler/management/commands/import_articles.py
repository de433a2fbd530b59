from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError, no_translations

from crawler.importers import Refused, read
from crawler.importers.loading import Loader


class Command(BaseCommand):
    help = (
        "Import articles from JSON Lines, JSON, CSV, TSV or xlsx files (gzipped or not), and from "
        "folders or zip archives of those or of text files. Importing again changes nothing."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paths", nargs="+", metavar="PATH")
        parser.add_argument(
            "--encoding", default="utf-8", help="of the files, such as utf-16 or cp1258"
        )
        parser.add_argument(
            "--month-first", action="store_true", help="read 03/04/2025 as the 4th of March"
        )

    @no_translations
    def handle(self, *args: Any, **options: Any) -> None:
        loader = Loader()
        refusals = []
        for path in options["paths"]:
            rows = read(path, options["encoding"], month_first=options["month_first"])
            try:
                for bad in loader.load(rows):
                    # A file's own text must not reach the terminal as control codes.
                    message = "".join(c if c.isprintable() else " " for c in str(bad))
                    self.stderr.write(message)
            except Refused as refusal:
                refusals.append(str(refusal))
        for sentence in loader.finish():
            self.stdout.write(sentence)
        if refusals:
            raise CommandError("\n".join(refusals))
        if loader.bad and not any(loader.stored):
            raise CommandError("No row could be imported.")
