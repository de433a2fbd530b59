from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from trendsite import launcher
from trendsite.background.broker import QUEUES


class Command(BaseCommand):
    help = "Run workers alone, to help a `serve` that shares DATABASE_URL and REDIS_URL."
    requires_system_checks: list[str] = []  # they would load every page

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--queue", action="append", choices=QUEUES, help="by default, all")

    def handle(self, *args: Any, queue: list[str] | None, **options: Any) -> None:
        stop, queues = launcher.prepare(), queue or QUEUES
        self.stdout.write(f"Working on: {', '.join(queues)}  (Ctrl-C stops it)")
        self.stdout.flush()
        launcher.supervise(stop, queues, crawl=settings.CRAWL)
