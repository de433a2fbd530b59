from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class CrawlerConfig(AppConfig):
    name = "crawler"
    verbose_name = _("Collecting")

    def ready(self) -> None:
        from crawler.defaults import seed

        post_migrate.connect(seed, sender=self)
