import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError

from crawler.models import Article
from trendsite.operations import backups


class Command(BaseCommand):
    help = "Save the whole installation to one new file. The server may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if file.exists():
            raise CommandError(f"{file} exists already. Choose another name.")
        try:
            backups.save(file)
        except (OSError, DatabaseError, sqlite3.Error) as error:
            raise CommandError(f"Cannot write {file}: {error}") from error
        size = f"{file.stat().st_size / 1e6:,.0f} MB"
        self.stdout.write(f"Saved {file} ({size}), with {Article.objects.count():,} articles.")
