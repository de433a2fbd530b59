from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, no_translations

from crawler.importers import Refused, read, report, undoing
from crawler.importers.loading import Loader
from crawler.importers.problems import FLAGS
from crawler.management.file_command import FileCommand, printable
from crawler.models import Import


class Command(FileCommand):
    help = (
        "Import articles from JSON Lines, JSON, CSV, TSV or xlsx files (gzipped or not), and from "
        "folders or zip archives of those or of text files. Of an article that is already stored, "
        "only the empty fields are filled."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paths", nargs="*", metavar="PATH")
        parser.add_argument(
            "--dry-run", action="store_true", help="say what would be done, and store nothing"
        )
        parser.add_argument(
            "--replace", action="store_true", help="let rows replace the fields that are stored"
        )
        parser.add_argument("--undo", type=int, metavar="NUMBER", help="undo an earlier import")
        super().add_arguments(parser)

    @no_translations
    def handle(self, *args: Any, paths: list[str], undo: int | None, **options: Any) -> None:
        if bool(paths) == (undo is not None):
            raise CommandError("Give either the files to import, or --undo NUMBER.")
        if undo is None:
            self.load(paths, options)
        else:
            self.undo(undo, options["dry_run"])

    def load(self, paths: list[str], options: dict[str, Any]) -> None:
        reading = self.reading(paths, options)
        name = ", ".join(Path(path).name or path for path in paths)
        loader = Loader(name, replace=options["replace"], dry_run=options["dry_run"])
        refusals = []
        for path in paths:
            try:
                for bad in loader.load(read(path, reading)):
                    self.note(str(bad))
            except Refused as refusal:
                refusals.append(printable(str(refusal)))
        loader.finish()
        sentences = [report.columns_used(reading), *report.not_read(reading, FLAGS)]
        sentences += [report.counts(loader), *report.details(loader, FLAGS)]
        if loader.record and loader.record.pk:
            sentences.append(f"To take it back: import_articles --undo {loader.record.pk}")
        for sentence in filter(None, sentences):
            self.stdout.write(printable(sentence))
        if refusals:
            raise CommandError("\n".join(refusals))
        if loader.bad and not loader.tally.rows:
            raise CommandError("No row could be imported.")

    def undo(self, number: int, dry_run: bool) -> None:
        if not (done := Import.objects.filter(id=number).first()):
            raise CommandError(f"There is no import {number}. The admin lists them under Imports.")
        if later := ", ".join(map(str, undoing.built_on(done))):
            raise CommandError(printable(f"Undo these first, which changed its articles: {later}"))
        added, edited = undoing.extent(done)
        if not dry_run:
            undoing.undo(done)
        outcome = "Nothing is undone yet. It would be" if dry_run else "Undone"
        self.stdout.write(f"{outcome}: {added} deleted, {edited} restored.")
