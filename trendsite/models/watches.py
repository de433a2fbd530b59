"""Stores a user's saved searches, and what each has found."""

import secrets
from typing import Any

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from analytics.store.scope import Scope
from crawler.models import Article, Category, Source

NAME_LENGTH = 100
ADDRESS_LENGTH = 1000


def new_secret() -> str:
    return secrets.token_urlsafe(24)


class Watch(models.Model):
    class Kind(models.TextChoices):
        STORIES = "stories", _("Each new event")
        ARTICLES = "articles", _("Every article")
        BAD = "bad", _("Only bad news")
        BURSTS = "bursts", _("Only bursts")

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="watches")
    name = models.CharField(_("name"), max_length=NAME_LENGTH, blank=True)
    query = models.TextField()
    # One of `analytics.findings.search.matching.Fields`.
    searched = models.CharField(max_length=5, default="all")
    # Plain ids, so that deleting its only outlet narrows a watch rather than widens it.
    sources = models.JSONField(default=list)
    categories = models.JSONField(default=list)
    without = models.JSONField(default=list)  # categories left out
    provinces = models.JSONField(default=list)
    tones = models.JSONField(default=list)
    promotion = models.BooleanField(null=True, blank=True)  # only promotion, or none of it
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.STORIES)
    by_mail = models.BooleanField(default=False)
    webhook = models.CharField(max_length=ADDRESS_LENGTH, blank=True)
    feed_secret = models.CharField(max_length=32, unique=True, default=new_secret)
    language = models.CharField(max_length=10)
    since = models.DateTimeField(null=True)  # what arrived earlier is not news; None while paused
    checked = models.DateTimeField(null=True)

    class Meta:
        ordering = ["id"]
        default_permissions = []

    def __str__(self) -> str:
        return self.name or self.query

    def filtered(self, scope: Scope) -> Scope:
        """Gives the same dates, with this watch's filters."""
        return Scope(
            scope.start,
            scope.end,
            sources=frozenset(self.sources),
            categories=frozenset(self.categories),
            without=frozenset(self.without),
            provinces=frozenset(self.provinces),
            tones=frozenset(self.tones),
            promotion=self.promotion,
        )


def follow_merge(old: int, new: int, **_others: Any) -> None:
    """Points watches at the category that took theirs in, so that they do not fall silent."""
    for watch in Watch.objects.only("categories", "without"):
        if old in watch.categories + watch.without:
            wanted, left_out = (
                {new if id == old else id for id in ids}
                for ids in (watch.categories, watch.without)
            )
            watch.categories, watch.without = sorted(wanted), sorted(left_out - wanted)
            watch.save(update_fields=["categories", "without"])


def follow_deletion(instance: Source | Category, **_others: Any) -> None:
    """Drops a deleted outlet or category from watches, unless that would leave one unfiltered."""
    field = "sources" if isinstance(instance, Source) else "categories"
    for watch in Watch.objects.only(field):
        chosen = getattr(watch, field)
        if instance.pk in chosen and len(chosen) > 1:
            chosen.remove(instance.pk)
            watch.save(update_fields=[field])
    if isinstance(instance, Category):
        for watch in Watch.objects.only("without"):
            if instance.pk in watch.without:
                watch.without.remove(instance.pk)
                watch.save(update_fields=["without"])


class Sighting(models.Model):
    """Records that a watch has dealt with an article, and the alert that tells its news."""

    watch = models.ForeignKey(Watch, models.CASCADE, db_index=False, related_name="sightings")
    article = models.ForeignKey(Article, models.CASCADE, related_name="+")
    day = models.DateField(db_index=True)
    alert = models.ForeignKey("Alert", models.SET_NULL, null=True, related_name="sightings")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["watch", "article"], name="one_sighting")]
        default_permissions = []


class Alert(models.Model):
    """Records what a watch found, as ids and no words, so an article blocked later is not shown."""

    watch = models.ForeignKey(Watch, models.CASCADE, db_index=False, related_name="alerts")
    article = models.ForeignKey(Article, models.CASCADE, related_name="+")
    story = models.IntegerField()
    created = models.DateTimeField(db_index=True)
    # A burst's days and articles, as far as it had come.
    burst_start = models.DateField(null=True)
    burst_end = models.DateField(null=True)
    burst_articles = models.IntegerField(null=True)
    held_back = models.BooleanField(default=False)  # past the day's limit, so it was not sent
    read = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["watch", "article"], name="one_alert")]
        ordering = ["-id"]
        default_permissions = []
