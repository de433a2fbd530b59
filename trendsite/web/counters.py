"""The counts behind rate limits. Web processes share them through Redis, when there is one."""

from contextlib import suppress

from django.conf import settings
from django.core.cache import BaseCache, caches


def add(key: str, amount: int, seconds: int) -> int:
    """Adds to a count that lasts so long, and returns it. With Redis down, this process counts."""
    if "shared" in settings.CACHES:
        from redis import RedisError

        with suppress(RedisError):
            return _add(caches["shared"], key, amount, seconds)
    return _add(caches["default"], key, amount, seconds)


def _add(cache: BaseCache, key: str, amount: int, seconds: int) -> int:
    while not cache.add(key, amount, seconds):
        with suppress(ValueError):  # the count has just run out
            return cache.incr(key, amount)
    return amount
