from importlib import import_module
from pathlib import Path
from typing import Any

from django.apps import AppConfig
from django.apps import apps as installed
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


def _seed(apps: Any = installed, **_others: Any) -> None:
    from analytics.findings.categories.seeding import link_starter
    from analytics.models.rules import seed
    from analytics.models.search import create_index
    from analytics.pipeline.stages import fill_in_new

    if "analytics" in apps.app_configs:  # not after migrating to zero
        create_index()
        seed()
        link_starter()
        fill_in_new()


def _forget(ids: list[int], **_others: Any) -> None:
    from analytics.findings.retention.forgetting import forget

    forget(ids)


class AnalyticsConfig(AppConfig):
    name = "analytics"
    verbose_name = _("Analysis")

    def import_models(self) -> None:
        """Also imports each finding's own `models.py`."""
        super().import_models()
        for path in sorted(Path(self.path).glob("findings/*/models.py")):
            import_module(f"analytics.findings.{path.parent.name}.models")

    def ready(self) -> None:
        from crawler.removal import removing

        post_migrate.connect(_seed, sender=self)
        removing.connect(_forget)
