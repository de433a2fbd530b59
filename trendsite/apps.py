from django.apps import AppConfig
from django.db.models.signals import post_migrate


class TrendsiteConfig(AppConfig):
    name = "trendsite"

    def ready(self) -> None:
        from trendsite.accounts.roles import refresh_groups

        post_migrate.connect(refresh_groups, sender=self.apps.get_app_config("auth"))
