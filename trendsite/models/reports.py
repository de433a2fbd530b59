"""Stores a user's saved reports: what to count and what they added, never the figures."""

from dataclasses import replace
from typing import Any

from django.conf import settings
from django.db import models

from analytics.store.scope import Scope

NAME_LENGTH = 100


class SavedReport(models.Model):
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="reports")
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    query = models.TextField()
    rivals = models.JSONField(default=list)  # their queries
    # One of `analytics.findings.search.matching.Fields`.
    searched = models.CharField(max_length=5, default="all")
    first_day = models.DateField()
    last_day = models.DateField()
    filters = models.JSONField(default=dict)  # the other fields of its `Scope`
    excluded = models.JSONField(default=list)  # article ids
    comments = models.JSONField(default=dict)  # by the keys of `trendsite.reports.handout.PARTS`
    share_secret = models.CharField(max_length=32, unique=True, null=True)  # None if not shared
    mail_due = models.DateTimeField(null=True, db_index=True)  # None unless it is mailed monthly
    language = models.CharField(max_length=10, default="vi")  # of its mail

    class Meta:
        ordering = ["-last_day", "-id"]
        default_permissions = []

    def __str__(self) -> str:
        return self.name or self.query

    @property
    def scope(self) -> Scope:
        filters: dict[str, Any] = {
            name: frozenset(value) if isinstance(value, list) else value
            for name, value in self.filters.items()
        }
        return replace(Scope.of_days(self.first_day, self.last_day), **filters)

    @scope.setter
    def scope(self, scope: Scope) -> None:
        self.first_day, self.last_day = scope.first_day, scope.last_day
        unfiltered = vars(Scope(scope.start, scope.end))
        self.filters = {
            name: sorted(value) if isinstance(value, frozenset) else value
            for name, value in vars(scope).items()
            if value != unfiltered[name]
        }


def follow_merge_in_reports(old: int, new: int, **_others: Any) -> None:
    """Points reports at the category that took theirs in, so that they do not fall empty."""
    for report in SavedReport.objects.all():
        scope = report.scope
        if old in scope.categories | scope.without:
            wanted, left_out = (
                frozenset(new if id == old else id for id in ids)
                for ids in (scope.categories, scope.without)
            )
            report.scope = replace(scope, categories=wanted, without=left_out - wanted)
            report.save(update_fields=["filters"])
