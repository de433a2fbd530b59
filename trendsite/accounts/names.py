"""No two people get names that differ only in case. Any two who have such names keep them."""

from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _


def check_name(name: str, user: User) -> None:
    """Raise if `user` is to get another's name. In Python, since SQLite folds only ASCII."""
    names = dict(User.objects.values_list("pk", "username"))
    if names.pop(user.pk, None) == name:
        return
    for taken in names.values():
        if taken.casefold() == name.casefold():
            raise ValidationError(_("There is already a user called “%s”.") % taken)


def check_before_saving(instance: User, update_fields: Any, **_others: Any) -> None:
    """Checks the name on every save, for `createsuperuser` and whatever else has no form."""
    if update_fields is None or "username" in update_fields:
        check_name(instance.username, instance)
