import csv
import html
import io
import json
import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission
from django.core.exceptions import ValidationError
from django.core.management import call_command

from analytics.findings.blocks import editing as blocks
from analytics.findings.names import blocking
from analytics.findings.names.models import NameEdit
from analytics.findings.names.queries import find_names
from analytics.findings.search.language import parse
from analytics.models import BlockRule, Keyword
from analytics.pipeline import runner
from analytics.store import table
from analytics.store.scope import QueryError, Scope
from analytics.text.provinces import PROVINCES
from tests.analytics.findings.newsroom import DAY, publish
from trendsite.features.names import tiles
from trendsite.models import Watch


@pytest.fixture
def news(db):
    articles = [
        publish("Ông Zelic thăm Hồng Kông", "Thủ tướng Marko Zelic gặp bà Lê Thị Cam."),
        publish("Một chuyến thăm Nha Trang", "Thủ tướng Marko Zelic gặp bà Lê Thị Cam."),
        publish("Ông Zelic đến Nha Trang", "Thủ tướng Marko Zelic ăn bún cá."),
        publish("Ông Zelic về nước", "Chuyến bay cất cánh đúng giờ."),
        publish("Ông Hùng trồng cam ở Hà Giang", "Theo Bộ Y tế, quả cam rất tốt."),
    ]
    runner.run_fresh()
    return [article.id for article in articles]


def found(client, **query):
    return sorted(item["id"] for item in client.get("/api/articles", query).json()["items"])


def most_named(client, kind):
    items = client.get("/api/names").json()["items"]
    return {item["name"]: item["articles"] for item in items if item["kind"] == kind}


def test_every_count_leads_to_exactly_its_articles(news, admin_client):
    story = admin_client.get(f"/api/articles/{news[0]}").json()["story"]
    for page in [
        "/names/",
        "/names/?province=Khánh Hòa",
        "/keyword/?q=Marko Zelic",
        "/search/?q=zelic&in=title",
        f"/stories/{story}/",
    ]:
        text = admin_client.get(page).text
        links = re.findall(r'href="(/articles/[^"]*(?:name|province)=[^"]*)">(\d+)<', text)
        assert links, page
        for address, count in links:
            assert admin_client.get(html.unescape(address)).context["count"] == int(count), address


def test_the_tiles_are_the_provinces_with_their_articles_and_data(news, admin_client):
    drawn = [tile for tile in admin_client.get("/names/?province=hue").context["tiles"] if tile]
    assert sorted(tile.province for tile in drawn) == sorted(PROVINCES)
    counted = {t.province: admin_client.get(t.address).context["count"] for t in drawn if t.shade}
    assert counted == {"Khánh Hòa": 2, "Tuyên Quang": 1}
    data = admin_client.get("/names/?download=provinces").getvalue().decode("utf-8-sig")
    assert ["Khánh Hòa", "2", "5"] in [row[:3] for row in csv.reader(io.StringIO(data))]
    assert admin_client.get("/api/provinces").json()["items"][0]["name"] == "Khánh Hòa"
    assert tiles.shades({"Huế": 200, "Hà Nội": 0}) == [1, 10, 30, 80]


def test_provinces_filter_the_api_exports_and_watches(news, admin_client, tmp_path):
    assert found(admin_client, province=["khanh hoa", "Hà Giang"]) == [*news[1:3], news[4]]
    about = admin_client.get("/api/articles?province=Ninh Thuận").json()["about"]
    assert about["provinces"] == ["Khánh Hòa"] and "Provinces: Khánh Hòa" in about["citation"]
    file = tmp_path / "a.jsonl"
    call_command("export", "articles", output=file, province=["Khánh Hòa"], name=["Lê Thị Cam"])
    assert [json.loads(row)["id"] for row in file.read_text().splitlines()] == [news[1]]
    form = {"query": "person:Zelic", "searched": "all", "kind": "stories", "save": ""}
    admin_client.post("/watches/new/", form | {"provinces": "Khánh Hòa"})
    watched = table.load(Watch.objects.get().filtered(Scope.of_days(DAY, DAY)))
    assert watched.id.tolist() == news[1:3]


def test_a_search_finds_a_name_however_it_is_written(news, admin_client):
    assert found(admin_client, q='"Marko Zelic"') == news[:3]
    for query in ['person:"Marko Zelic"', "PERSON:zelic", "(name:Zelic)"]:
        assert found(admin_client, q=query) == news[:4]
    assert found(admin_client, q='name:"Marko Zelic"', **{"in": "title"}) == [news[0], *news[2:4]]
    assert found(admin_client, q='name:Zelic -place:"Nha Trang"') == [news[0], news[3]]
    assert found(admin_client, q="organisation:Nowhere") == []
    offered = admin_client.get('/search/?q="Marko Zelic"').context["alternatives"]
    assert (offered[0].search.query.text, offered[0].articles) == ('name:"Marko Zelic"', 4)
    compared = admin_client.get('/compare/?q=person:Zelic&q=place:"Nha Trang"').context
    assert [shown["side"].count for shown in compared["sides"]] == [4, 2]
    with pytest.raises(QueryError, match="not closed"):
        parse('person:"Marko Zelic')


def test_a_names_page_has_its_kind_spellings_and_company(news, admin_client):
    named = admin_client.get("/keyword/?q=Marko Zelic").context["named"]
    assert (named.term, named.articles, named.spellings) == ('person:"Marko Zelic"', 4, ["Zelic"])
    assert [(row.text, row.articles) for row in named.beside[0].rows] == [("Lê Thị Cam", 2)]
    assert admin_client.get("/keyword/?q=Bộ Y Tế", follow=True).context["named"].articles == 1
    Keyword.objects.filter(text="Zelic").update(key="gone")
    assert "q=Marko+Zelic" in admin_client.get("/keyword/?q=Zelic").url
    article = admin_client.get(f"/api/articles/{news[3]}").json()
    assert article["people"] == [{"name": "Marko Zelic", "written": ["Zelic"]}]


def test_a_blocked_name_hides_every_variant_now_and_later(news, admin_client):
    rule = BlockRule(kind="name", text="zelic")
    rule.text = blocking.NAME.clean(rule)
    blocks.put(rule, "admin")
    publish("Ông Zelic lại đến Huế", day=DAY + timedelta(days=1))
    runner.run_fresh()
    assert (rule.text, found(admin_client)) == ("Marko Zelic", news[4:])
    assert "Zelic" not in admin_client.get("/names/").text
    assert admin_client.get(f"/names/{find_names('Zelic')[0].pk}/edit/").status_code == 404
    with pytest.raises(ValidationError):
        blocking.NAME.clean(BlockRule(kind="name", text="bún cá"))


def test_an_editor_changes_joins_parts_and_undoes(news, client, django_user_model):
    editor = django_user_model.objects.create_user("editor")
    client.force_login(editor)

    def edit(name, **form):
        response = client.post(f"/names/{find_names(name)[0].pk}/edit/", form)
        runner.run_fresh()
        return response

    assert edit("Nha Trang", action="kind", kind=2).status_code == 403
    editor.user_permissions.add(Permission.objects.get(codename="change_name"))
    assert edit("Nha Trang", action="kind", kind=9).status_code == 400
    assert "No article has the name" in edit("Nha Trang", action="join", other="Oslo").text
    edit("Nha Trang", action="kind", kind=2)
    assert most_named(client, "organisation")["Nha Trang"] == 2
    edit("Lê Thị Cam", action="join", other="zelic")
    assert most_named(client, "person") == {"Marko Zelic": 4}
    edit("Marko Zelic", action="part", variant="Lê Thị Cam")
    assert most_named(client, "person") == {"Marko Zelic": 4, "Lê Thị Cam": 2}
    assert "Nha Trang" in client.get("/names/edits/").text
    client.post("/names/edits/", {"undo": NameEdit.objects.get(text="Nha Trang", kind=3).pk})
    runner.run_fresh()
    assert most_named(client, "place")["Nha Trang"] == 2
