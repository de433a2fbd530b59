"""Readers, editors and admins. Each role is a group, whose permissions follow from this file."""

from typing import Any

from django.apps import apps as installed
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission, User
from django.db import models
from django.utils.translation import gettext_lazy as _

EVERYTHING = ("view", "add", "change", "delete")
# A model that is not named here is for admins alone.
EDITING = {
    "analytics.alias": EVERYTHING,
    "analytics.classifier": ("view",),
    "analytics.correction": EVERYTHING,
    "analytics.name": ("change",),
    "analytics.phrase": EVERYTHING,
    "analytics.stopword": EVERYTHING,
    "analytics.story": ("view", "change"),
    "analytics.storyline": ("change",),
    "analytics.theme": ("view", "change"),
    "analytics.tonecorrection": ("change",),
    "analytics.topic": ("view", "change"),
    "crawler.article": ("view",),
}


class Role(models.TextChoices):
    """What a person may do. The values are the groups' names."""

    READER = "Readers", _("Reader")
    EDITOR = "Editors", _("Editor")
    ADMIN = "Admins", _("Admin")


def role_of(user: User) -> Role:
    if user.is_superuser:
        return Role.ADMIN
    edits = any(group.name == Role.EDITOR for group in user.groups.all())
    return Role.EDITOR if edits else Role.READER


def assign(user: User, role: Role) -> None:
    user.is_staff, user.is_superuser = role != Role.READER, role == Role.ADMIN
    user.save(update_fields=["is_staff", "is_superuser"])
    user.groups.set([Group.objects.get(name=role)])


def refresh_groups(apps: Any = installed, **_others: Any) -> None:
    """Sets each role's permissions. It runs after every migration, to cover new models."""
    if not {"auth", "contenttypes"} <= apps.app_configs.keys():  # migrated to zero
        return
    # Django would create some of these only after this handler.
    for config in installed.get_app_configs():
        create_permissions(config, verbosity=0, apps=apps)
    permissions = list(Permission.objects.select_related("content_type"))
    granted = {
        Role.READER: [],
        Role.EDITOR: list(filter(_is_editing, permissions)),
        Role.ADMIN: permissions,
    }
    for role, held in granted.items():
        Group.objects.get_or_create(name=role)[0].permissions.set(held)


def _is_editing(permission: Permission) -> bool:
    model = ".".join(permission.content_type.natural_key())
    return permission.codename.partition("_")[0] in EDITING.get(model, ())
