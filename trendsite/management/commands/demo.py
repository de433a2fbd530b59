import os
import socket
import sys
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError


class Command(BaseCommand):
    help = "Crawl, analyse and serve a fictional newsroom, offline and apart from your own data."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, port: int, **options: Any) -> None:
        # Better to hear of a busy port now than after the crawl and the analysis.
        try:
            socket.create_server(("127.0.0.1", port)).close()
        except (OSError, OverflowError) as error:
            raise CommandError(
                f"Cannot listen on port {port}: {error}. Choose another with --port."
            ) from error
        os.chdir(settings.BASE_DIR)
        python = sys.executable
        os.execv(python, [python, "-m", "trendsite.demo", str(settings.DATA_DIR), str(port)])
