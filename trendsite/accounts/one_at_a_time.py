"""Makes one person's requests take turns, so that a double click's second sees the first."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.contrib.auth.models import User
from django.db import transaction

DOUBLE_CLICK = timedelta(seconds=5)


@contextmanager
def one_at_a_time(user: User) -> Iterator[None]:
    with transaction.atomic():
        User.objects.select_for_update(no_key=True).get(pk=user.pk)
        yield
