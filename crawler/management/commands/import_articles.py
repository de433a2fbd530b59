from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError, no_translations

from crawler.importers import Refused, read
from crawler.importers.loading import Loader


class Command(BaseCommand):
    help = "Import files of articles."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paths", nargs="+", metavar="PATH")
        parser.add_argument("--encoding", default="utf-8")

    @no_translations
    def handle(self, *args: Any, **options: Any) -> None:
        loader = Loader()
        try:
            for path in options["paths"]:
                for bad in loader.load(read(path, options["encoding"])):
                    self.stderr.write(f"{bad.place}: {bad.reason}")
        except Refused as refusal:
            raise CommandError(refusal) from refusal
        loader.name_categories()
        self.stdout.write("{} added, {} updated, {} unchanged".format(*loader.stored))
