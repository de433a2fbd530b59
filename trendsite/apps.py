from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class TrendsiteConfig(AppConfig):
    name = "trendsite"

    def ready(self) -> None:
        from analytics.stages import pipeline
        from trendsite.accounts.roles import refresh_groups

        pipeline.add_nightly("appeals", _("Learning readers' tastes"), "trendsite.desk.appeals")
        post_migrate.connect(refresh_groups, sender=apps.get_app_config("auth"))
