import re

import pytest
from django.contrib.auth.models import Group, Permission, User
from django.core import mail
from django.core.management.sql import emit_post_migrate_signal
from django.test import Client

from trendsite.accounts.roles import Role, assign, role_of

PEOPLE = "/admin/auth/user/"


def add(admin_client, role, **fields):
    form = {"username": "lan", "role": role, "is_active": "on", **fields}
    return admin_client.post(PEOPLE + "add/", form, follow=True).text


@pytest.mark.parametrize(
    ("role", "editing", "managing"),
    [(Role.READER, 302, 302), (Role.EDITOR, 200, 403), (Role.ADMIN, 200, 200)],
)
def test_what_each_role_reaches(admin_client, client, role, editing, managing):
    add(admin_client, role)
    user = User.objects.get(username="lan")
    client.force_login(user)
    assert role_of(user) == role
    assert user.has_perm("analytics.change_story") == (role != Role.READER)
    for path in ("analytics/stopword/add/", "analytics/alias/add/", "crawler/article/"):
        assert client.get(f"/admin/{path}").status_code == editing
    for path in ("auth/user/", "auth/user/add/", "crawler/source/", "crawler/source/add/"):
        assert client.get(f"/admin/{path}", follow=role != Role.READER).status_code == managing


def test_a_demoted_admin_keeps_nothing(admin_client):
    add(admin_client, Role.ADMIN)
    user = User.objects.get(username="lan")
    form = {"username": "lan", "role": Role.READER, "is_active": "on"}
    admin_client.post(f"{PEOPLE}{user.id}/change/", form)
    user = User.objects.get(username="lan")
    assert (user.is_staff, user.get_all_permissions()) == (False, set())


def test_an_admin_cannot_shut_themselves_out(admin_client, admin_user):
    admin_client.post(f"{PEOPLE}{admin_user.id}/change/", {"username": "a", "role": Role.READER})
    assert admin_client.post(f"{PEOPLE}{admin_user.id}/delete/", {"post": "y"}).status_code == 403
    chosen = {"action": "delete_selected", "_selected_action": admin_user.id, "post": "y"}
    assert admin_client.post(PEOPLE, chosen).status_code == 403
    admin_user.refresh_from_db()
    assert (admin_user.username, admin_user.is_active, role_of(admin_user)) == ("a", True, "Admins")


def test_migrating_grants_new_permissions_and_takes_back_stray_ones(db):
    editor = User.objects.create_user("lan")
    assign(editor, Role.EDITOR)
    Permission.objects.get(codename="change_story").delete()
    Group.objects.get(name=Role.EDITOR).permissions.add(Permission.objects.get(codename="add_user"))
    emit_post_migrate_signal(0, False, "default")
    assert editor.has_perm("analytics.change_story")
    assert not editor.has_perm("auth.add_user")
    assert Group.objects.get(name=Role.ADMIN).permissions.count() == Permission.objects.count()


@pytest.mark.parametrize("mail_server", ["", "memorymail://"])
def test_a_new_person_chooses_a_password_through_a_link(admin_client, settings, mail_server):
    settings.EMAIL_URL = mail_server
    shown = add(admin_client, Role.READER, email="lan@news.example")
    assert ("/password/" in shown) != bool(mail_server)
    text = mail.outbox[0].body if mail_server else shown
    link = re.search(r"/password/[\w-]+/[\w-]+/", text)[0]
    newcomer = Client()
    chosen = dict.fromkeys(["new_password1", "new_password2"], "mưa rào tháng sáu")
    newcomer.post(newcomer.get(link).url, chosen)
    assert "<h1>lan</h1>" in newcomer.get("/account/").text
    assert "no longer works" in Client().get(link).text
