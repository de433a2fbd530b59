from typing import Any

from django.apps import AppConfig
from django.apps import apps as installed
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


def _seed(apps: Any = installed, **_others: Any) -> None:
    from analytics.models.rules import seed
    from analytics.models.search import create_index

    if "analytics" in apps.app_configs:  # not after migrating to zero
        create_index()
        seed()


class AnalyticsConfig(AppConfig):
    name = "analytics"
    verbose_name = _("Analysis")

    def ready(self) -> None:
        post_migrate.connect(_seed, sender=self)
