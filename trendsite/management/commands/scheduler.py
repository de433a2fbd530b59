from typing import Any

from django.core.management.base import BaseCommand

from trendsite import launcher
from trendsite.background import scheduler


class Command(BaseCommand):
    help = "Run the scheduler alone, beside `serve --web-only` and `worker`."
    requires_system_checks: list[str] = []

    def handle(self, *args: Any, **options: Any) -> None:
        scheduler.send_ticks(launcher.prepare())
