import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError

from crawler.models import Article
from trendsite.operations import backups


class Command(BaseCommand):
    help = "Load a backup into this installation's database. Stop the server first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--replace", action="store_true", help="discard the articles and accounts that are here"
        )

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        if not replace and (Article.objects.exists() or User.objects.exists()):
            raise CommandError(
                "This database has articles or accounts, which a restore would discard. "
                "Give --replace if you mean that."
            )
        try:
            backups.restore(file)
        except (OSError, DatabaseError, sqlite3.Error, backups.NotABackupError) as error:
            raise CommandError(f"Cannot restore {file}: {error}.") from error
        self.stdout.write(f"Restored {Article.objects.count():,} articles.")
