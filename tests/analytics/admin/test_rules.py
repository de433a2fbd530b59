import pytest
from django.urls import reverse

from analytics.findings.categories.pool import pool_of
from analytics.findings.categories.queries import article_categories
from analytics.findings.keywords import phrases_stage
from analytics.models import Alias, Definition
from crawler.models import Category, Section, Source
from tests.analytics.findings.newsroom import analyse, publish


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


def test_a_category_cannot_differ_from_another_only_in_case(admin_client):
    form = {"name": "ĐỜI  SỐNG", "colour": "#000000", "position": 1}
    Category.objects.get_or_create(name="Đời sống")
    page = admin_client.post(reverse("admin:crawler_category_add"), form)
    assert list(page.context["adminform"].errors) == ["name"]


def test_deleting_a_category_names_the_sections_that_become_unmapped(admin_client):
    category, source = Category.objects.create(name="Mèo"), Source.objects.first()
    Section.objects.create(source=source, name="Thú cưng", category=category)
    page = admin_client.get(reverse("admin:crawler_category_delete", args=[category.pk]))
    assert f"“Thú cưng” of {source.name} becomes unmapped" in page.text


def test_removing_a_label_that_a_section_gives_removes_it(admin_client):
    definition = Definition.objects.create(category=Category.objects.create(name="Mèo"))
    source = Source.objects.first()
    section = Section.objects.create(source=source, name="Thú cưng", category=definition.category)
    article = publish("Mèo đi lạc", section=section).pk
    analyse()
    address = reverse("admin:analytics_article_category", args=[article])
    admin_client.post(address, {f"belongs-{definition.pk}": "no"})
    assert article_categories([article]) == {article: []}


def test_a_category_is_not_defined_from_articles_whose_text_has_expired(db):
    whole, _ = publish("Mèo đi lạc"), publish("Chó đi lạc", expired=True)
    analyse()
    definition = Definition.objects.create(category=Category.objects.create(name="Mèo"))
    assert pool_of(definition)[0].tolist() == [whole.pk]
