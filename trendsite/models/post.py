"""Stores the messages to be sent, and who wants a briefing when."""

import uuid

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from common.problems import ProblemField
from trendsite.models.reports import SavedReport
from trendsite.models.watches import Alert, Watch


class Delivery(models.Model):
    """Holds one message to one place: an alert, a briefing, a report or a watch's test."""

    class Channel(models.TextChoices):
        MAIL = "mail", _("E-mail")
        WEBHOOK = "webhook", _("Webhook")

    key = models.UUIDField(default=uuid.uuid4)  # the same on every attempt
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="deliveries")
    channel = models.CharField(max_length=10, choices=Channel)
    language = models.CharField(max_length=10)
    watch = models.ForeignKey(Watch, models.CASCADE, null=True, related_name="deliveries")
    alert = models.ForeignKey(Alert, models.CASCADE, null=True, related_name="deliveries")
    briefing = models.TextField(blank=True)  # its scope, as the query of an address
    report = models.ForeignKey(SavedReport, models.CASCADE, null=True, related_name="deliveries")
    month = models.DateField(null=True)  # its first day; None for the report's own period
    created = models.DateTimeField(db_index=True)
    due = models.DateTimeField(null=True, db_index=True)  # None once sent or given up
    attempts = models.PositiveIntegerField(default=0)
    sent = models.DateTimeField(null=True)
    error = ProblemField(blank=True)

    class Meta:
        default_permissions = []


class Subscription(models.Model):
    class Period(models.IntegerChoices):
        DAILY = 1, _("Every day")
        WEEKLY = 7, _("Every Monday")

    owner = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    days = models.PositiveSmallIntegerField(choices=Period)
    hour = models.PositiveSmallIntegerField()
    language = models.CharField(max_length=10)
    due = models.DateTimeField(db_index=True)

    class Meta:
        default_permissions = []
