from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError, no_translations

from crawler.importers import Refused
from crawler.importers.loading import Loader
from crawler.management.file_command import FileCommand, printable


class Command(FileCommand):
    help = (
        "Import articles from JSON Lines, JSON, CSV, TSV or xlsx files (gzipped or not), and from "
        "folders or zip archives of those or of text files. Importing again changes nothing."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paths", nargs="+", metavar="PATH")
        super().add_arguments(parser)

    @no_translations
    def handle(self, *args: Any, **options: Any) -> None:
        loader = Loader()
        refusals = []
        for path in options["paths"]:
            try:
                for bad in loader.load(self.read(path, options)):
                    self.note(str(bad))
            except Refused as refusal:
                refusals.append(printable(str(refusal)))
        for sentence in loader.finish():
            self.stdout.write(sentence)
        if refusals:
            raise CommandError("\n".join(refusals))
        if loader.bad and not any(loader.stored):
            raise CommandError("No row could be imported.")
