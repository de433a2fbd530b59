import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.utils import translation

from trendsite import cli
from trendsite.accounts.passwords import password_link
from trendsite.accounts.roles import Role

PEOPLE = "/admin/auth/user/"


def person(name):
    return {"username": name, "role": Role.READER, "is_active": "on"}


@pytest.mark.parametrize("opened_before", [False, True])
def test_a_link_sets_no_password_once_its_owner_is_shut_out(reader, client, opened_before):
    link = password_link(reader)
    form = client.get(link).url if opened_before else link
    User.objects.update(is_active=False)
    chosen = dict.fromkeys(["new_password1", "new_password2"], "mưa rào tháng sáu")
    assert "no longer works" in client.post(form, chosen, follow=True).text
    assert User.objects.get().password == reader.password


def test_a_name_that_differs_only_in_case_is_refused(admin_client, admin_user):
    User.objects.create_user("Đức")
    for address in ("add/", f"{admin_user.id}/change/"):
        assert "a user called “Đức”" in admin_client.post(PEOPLE + address, person("đỨC")).text
    with pytest.raises(CommandError, match="a user called “Đức”"):
        call_command("createsuperuser", username="đức", email="", interactive=False)
    assert sorted(User.objects.values_list("username", flat=True)) == ["admin", "Đức"]


def test_createsuperuser_speaks_english_on_a_vietnamese_site(db, monkeypatch, capsys):
    arguments = ["createsuperuser", "--no-input", "--username=a b", "--email="]
    monkeypatch.setattr("sys.argv", ["run", *arguments])
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tests.settings")  # so that it is put back
    monkeypatch.setattr(cli.django, "setup", lambda: None)
    monkeypatch.setattr(cli.schema, "ensure_current", lambda: None)
    monkeypatch.setattr("django.db.connections.close_all", lambda: None)
    with translation.override("vi"), pytest.raises(SystemExit):
        cli.main()
    assert "Enter a valid username" in capsys.readouterr().err


def test_two_who_already_have_such_names_keep_them(admin_client, client):
    _, lan = User.objects.bulk_create([User(username="Lan"), User(username="lan")])
    lan.set_password("mat-khau")
    lan.save()
    assert admin_client.post(f"{PEOPLE}{lan.id}/change/", person("lan")).status_code == 302
    client.post("/sign-in/", {"username": "lan", "password": "mat-khau"})
    assert "<h1>lan</h1>" in client.get("/account/").text
