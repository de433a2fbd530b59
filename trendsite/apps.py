from django.apps import AppConfig, apps
from django.db.models.signals import post_delete, post_migrate, pre_save


class TrendsiteConfig(AppConfig):
    name = "trendsite"

    def ready(self) -> None:
        from analytics.findings.categories.editing import merging
        from trendsite.accounts.names import check_before_saving
        from trendsite.accounts.roles import refresh_groups
        from trendsite.models.reports import follow_merge_in_reports
        from trendsite.models.watches import follow_deletion, follow_merge

        merging.connect(follow_merge)
        merging.connect(follow_merge_in_reports)
        for model in ("crawler.Source", "crawler.Category"):
            post_delete.connect(follow_deletion, sender=model)
        pre_save.connect(check_before_saving, sender="auth.User")
        post_migrate.connect(refresh_groups, sender=apps.get_app_config("auth"))
