import pytest
from django.urls import reverse

from analytics.findings.keywords import phrases_stage
from analytics.models import Alias


def add(client, model, **fields):
    return client.post(reverse(f"admin:analytics_{model}_add"), fields)


def test_an_alias_is_saved_tidily_and_waits_for_the_stage(admin_client):
    for year, name in (("2024", "Toraji"), ("2025", "Bualoi")):
        dates = {"first": f"{year}-09-26", "last": f"{year}-09-30"}
        assert (
            add(admin_client, "alias", text="bão  số 10", keyword=name, **dates).status_code == 302
        )
    assert Alias.objects.filter(text="bão số 10").count() == 2
    assert phrases_stage.backlog() > 0
    listing = admin_client.get(reverse("admin:analytics_alias_changelist"), {"q": "Bualoi"})
    assert "bão số 10" in listing.text
    form = admin_client.get(
        reverse("admin:analytics_alias_change", args=[Alias.objects.latest("id").pk])
    )
    assert '<input type="date" name="first" value="2025-09-26"' in form.text


@pytest.mark.parametrize(
    ("model", "fields", "error"),
    [
        ("stopword", {"text": "Của", "kind": 0}, "already listed"),
        ("stopword", {"text": "?!", "kind": 0}, "Enter a word or phrase"),
        ("phrase", {"text": "x" * 101}, "at most 100 characters"),
        ("alias", {"text": "sài gòn", "keyword": "Gia Định"}, "already listed"),
        ("alias", {"text": "Gia Định", "keyword": "Sài Gòn"}, "would make a chain"),
        ("alias", {"text": "TP.HCM", "keyword": "Gia Định"}, "would make a chain"),
        ("alias", {"text": "Gia Định", "keyword": "của"}, "is a stop word"),
        ("alias", {"text": "Gia Định", "keyword": "-"}, "Enter a word or phrase"),
        (
            "alias",
            {"text": "x", "keyword": "y", "first": "2025-02-01", "last": "2025-01-01"},
            "before",
        ),
    ],
)
def test_a_bad_rule_is_refused_with_its_reason(admin_client, model, fields, error):
    assert error in add(admin_client, model, **fields).text
    assert phrases_stage.backlog() == 0
