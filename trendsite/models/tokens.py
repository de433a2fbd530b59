import hashlib
import secrets
from datetime import timedelta

from django.conf import settings
from django.contrib.auth.models import User
from django.db import models
from django.utils.translation import gettext_lazy as _

from common import clock

MOST_TOKENS = 20  # for one user
PREFIX = "trendsite_"  # so that people and scanners know a leaked one for what it is
ENDING_SHOWN = 4
USE_NOTED_EVERY = timedelta(hours=1)


class ApiToken(models.Model):
    """Reads the API as its owner. The secret is random, so a plain hash of it is safe to keep."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="api_tokens")
    name = models.CharField(_("name"), max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    ending = models.CharField(max_length=ENDING_SHOWN)
    created = models.DateTimeField(auto_now_add=True)
    last_used = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-id"]
        default_permissions = ()

    @classmethod
    def issue(cls, user: User, name: str) -> str:
        """Creates a token and returns its secret, which cannot be had again."""
        secret = PREFIX + secrets.token_urlsafe(32)
        cls.objects.create(
            user=user, name=name, digest=_digest(secret), ending=secret[-ENDING_SHOWN:]
        )
        return secret

    @classmethod
    def owner(cls, secret: str) -> User | None:
        valid = cls.objects.filter(digest=_digest(secret), user__is_active=True)
        token = valid.select_related("user").first()
        if token and (not token.last_used or token.last_used + USE_NOTED_EVERY < clock.now()):
            cls.objects.filter(pk=token.pk).update(last_used=clock.now())
        return token.user if token else None


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
