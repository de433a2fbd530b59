"""Categories as admins, editors and the commands meet them."""

import csv
import json
import random
from dataclasses import replace
from datetime import date, timedelta
from io import StringIO

import numpy as np
import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from analytics.findings.categories import classifier_stage, editing, labels_stage
from analytics.findings.categories.queries import article_categories, classify
from analytics.findings.keywords import stage as keywords
from analytics.findings.names import mentions_stage
from analytics.findings.names import stage as names_stage
from analytics.findings.search import stage as search
from analytics.findings.words import stage as words
from analytics.models import BlockRule, Classifier, Correction, Definition
from analytics.store import table
from analytics.store.scope import Scope
from common import clock
from crawler.models import Article, Category, Section, Source
from crawler.outlets.fields import ArticleFields
from crawler.store import store
from trendsite.models import Watch

DAY = date(2025, 3, 1)
SCOPE = Scope.of_days(DAY, DAY)
SUBJECTS = {
    "Thể thao": "bóng đá, cầu thủ, trận đấu, vô địch, thủ môn, khán giả, đội tuyển, trọng tài",
    "Kinh doanh": "cổ phiếu, ngân hàng, lãi suất, doanh thu, xuất khẩu, tín dụng, vốn, thuế",
    "Giáo dục": "học sinh, giáo viên, điểm chuẩn, học phí, đại học, kỳ thi, lớp, sách",
    "gambling": "casino, xổ số, cá cược, sòng bạc, nhà cái, tiền cược, lô đề, con bạc",
}
TYPICAL = "cầu thủ, trận đấu, vô địch, thủ môn, bóng đá, khán giả, đội tuyển, trọng tài"


def text(subject, seed):
    return ", ".join(random.Random(seed).choices(SUBJECTS[subject].split(", "), k=10))


def publish(subject, n=1, section="", title=None, day=DAY):
    source = Source.objects.get_or_create(host="paper.example", defaults={"name": "Paper"})[0]
    first = Article.objects.count()
    urls = [f"https://paper.example/{first + i}" for i in range(n)]
    common = ArticleFields(section=section, published=clock.start_of(day))
    store(source, [replace(common, url=url, title=title or text(subject, url)) for url in urls])
    return list(Article.objects.filter(url__in=urls).values_list("id", flat=True))


def run(*stages):
    for stage in stages:
        list(stage.run())


def named(name):
    return Category.objects.get_or_create(name=name)[0]


def shown(article):
    return [(each.category.name, each.guessed) for each in article_categories([article])[article]]


def selected(category):
    return set(table.load(replace(SCOPE, categories=frozenset([category.id]))).id.tolist())


def command(*arguments):
    out = StringIO()
    call_command(*map(str, arguments), stdout=out, stderr=StringIO())
    return out.getvalue()


@pytest.fixture
def guessed(db):
    """A trained installation, and an article on sport that came afterwards without a section."""
    for subject in ("Thể thao", "Kinh doanh"):
        named(subject)
        publish(subject, 60, section=subject)
    run(words, search, classifier_stage)
    [article] = publish("Thể thao", title=TYPICAL)
    run(words, search, labels_stage, mentions_stage, names_stage, keywords)
    return article


def test_a_new_article_is_guessed_unless_it_is_strange_or_has_a_section(guessed, admin_client):
    [strange] = publish("", title="lorem ipsum dolor")
    [misfiled] = publish("Thể thao", section="Kinh doanh", title=TYPICAL)
    run(words, labels_stage, mentions_stage, names_stage, keywords)
    assert shown(guessed) == [("Thể thao", True)]
    assert shown(strange) == []
    assert shown(misfiled) == [("Kinh doanh", False)]
    assert {guessed, strange, misfiled} & selected(named("Thể thao")) == {guessed}
    page = admin_client.get(reverse("articles"), {"from": DAY, "to": DAY})
    assert page.text.count('fill="none"/></svg>') == 1


def test_a_text_comes_with_probabilities_and_words(guessed):
    first, second = classify(f"Hôm nay {TYPICAL}")
    assert (first.category.name, first.given, second.given) == ("Thể thao", True, False)
    assert first.probability + second.probability == pytest.approx(1)
    assert first.words and all(word in TYPICAL for word in first.words)
    assert not any(chance.given for chance in classify(""))


def test_guesses_teach_nothing_even_after_an_export_and_import(guessed, tmp_path):
    assert classifier_stage.backlog() == 0
    path = tmp_path / "articles.jsonl"
    command("export", "articles", "--format", "jsonl", "--output", path)
    row = json.loads(path.read_text().splitlines()[-1])
    assert (row["category"], row["guessed_category"]) == (None, "Thể thao")
    command("import_articles", path)
    assert Article.objects.get(id=guessed).section is None
    command("export", "articles", "--format", "jsonl", "--output", path, "--category", "Thể thao")
    assert len(path.read_text().splitlines()) == 61


def test_a_worse_model_does_not_go_live(guessed, monkeypatch, admin_client):
    first = Classifier.objects.get()
    publish("Kinh doanh", section="Kinh doanh")
    with monkeypatch.context() as patch:
        patch.setattr(
            "analytics.methods.categories.maxent.fit",
            lambda vectors, classes, size: np.zeros((vectors.shape[1], size), np.float32),
        )
        run(words, classifier_stage)
    assert Classifier.objects.count() == 2
    assert Classifier.objects.get(live=True) == first
    assert classifier_stage.backlog() == 0

    [earlier] = publish("Giáo dục", title=SUBJECTS["Giáo dục"])
    run(words, labels_stage)
    named("Giáo dục")
    publish("Giáo dục", 60, section="Giáo dục")
    run(words, classifier_stage)
    live = Classifier.objects.get(live=True)
    assert live.accuracy == 1 > live.rival_accuracy
    assert shown(earlier) == [("Giáo dục", True)]
    report = admin_client.get(reverse("admin:analytics_classifier_change", args=[live.id]))
    assert [row["right"] for row in report.context["rows"]] == live.matrix.sum(axis=1).tolist()


def test_a_correction_shows_at_once_lasts_and_can_be_withdrawn(guessed, admin_client):
    address = reverse("admin:analytics_article_category", args=[guessed])
    assert "thủ môn" in admin_client.get(address).context["chances"][0].words
    admin_client.post(address, {"category": named("Kinh doanh").id})
    assert guessed in selected(named("Kinh doanh"))
    run(labels_stage, classifier_stage)
    assert shown(guessed) == [("Kinh doanh", False)]
    before, after = Classifier.objects.order_by("id")
    assert after.examples == before.examples + 1
    admin_client.post(address, {"category": ""})
    assert shown(guessed) == []
    admin_client.post(address, {"withdraw": "1"})
    assert shown(guessed) == [("Thể thao", True)]


def test_staff_without_the_permission_cannot_correct(guessed, client, django_user_model):
    client.force_login(django_user_model.objects.create_user("staff", is_staff=True))
    response = client.post(reverse("admin:analytics_article_category", args=[guessed]))
    assert response.status_code == 403
    assert not Correction.objects.exists()


def test_merging_moves_sections_and_guesses_unless_a_rule_names_it(guessed, admin_client):
    sport, into = named("Thể thao"), named("Giải trí")
    form = {"action": "merge", "_selected_action": [sport.id, into.id]}
    address = reverse("admin:crawler_category_changelist")
    assert "form" in admin_client.post(address, form).context
    rule = BlockRule.objects.create(kind="category", category=sport, allows=True)
    admin_client.post(address, form | {"into": into.id, "confirmed": "1"})
    assert shown(guessed) == [("Thể thao", True)]
    rule.delete()
    admin_client.post(address, form | {"into": into.id, "confirmed": "1"})
    assert Section.objects.get(name="Thể thao").category == into
    assert len(selected(into)) == 61
    assert classify(TYPICAL)[0].category == into
    into.delete()
    assert shown(guessed) == []
    assert set(table.load(SCOPE).category) == {0, named("Kinh doanh").id}


def test_a_defined_category_is_an_extra_label_that_answers_overrule(guessed, admin_client):
    gambling = set(publish("gambling", 20, section="Kinh doanh"))
    run(words, search, mentions_stage, names_stage, keywords)
    add = reverse("admin:analytics_definition_add")
    wrong = admin_client.post(add, {"name": "Thể thao", "examples": "https://paper.example/none"})
    assert set(wrong.context["adminform"].errors) == {"name", "examples"}
    page = admin_client.post(add, {"name": "Cờ bạc", "keywords": "casino, xổ số"}, follow=True)
    for _ in range(2):
        asked = [article.id for article in page.context["questions"]]
        said = {f"article-{id}": "yes" if id in gambling else "no" for id in asked}
        page = admin_client.post(page.request["PATH_INFO"], said, follow=True)
    run(labels_stage)
    definition = Definition.objects.get()
    assert definition.answers.count() == 10
    assert selected(definition.category) == gambling
    one = min(gambling)
    assert shown(one) == [("Kinh doanh", False), ("Cờ bạc", False)]

    address = reverse("admin:analytics_article_category", args=[one])
    admin_client.post(address, {f"belongs-{definition.id}": "no"})
    run(labels_stage)
    assert selected(definition.category) == gambling - {one}
    delete = reverse("admin:analytics_definition_delete", args=[definition.id])
    admin_client.post(delete, {"post": "yes"})
    assert shown(max(gambling)) == [("Kinh doanh", False)]


def test_a_keyword_that_nothing_holds_is_reported(guessed, admin_client):
    form = {"name": "Vũ trụ", "keywords": "thiên thạch"}
    page = admin_client.post(reverse("admin:analytics_definition_add"), form, follow=True)
    assert "warning" in [message.level_tag for message in page.context["messages"]]


def write(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("title", "category"), *rows])
    return path


def test_the_commands_train_test_and_label_beside_the_live_model(guessed, tmp_path, settings):
    settings.DATA_DIR = tmp_path
    rows = [(text(name, n), name) for name in ("Giáo dục", "gambling") for n in range(30)]
    train = write(tmp_path / "train.csv", rows)
    trial = [(SUBJECTS["Giáo dục"], "giao duc"), ("", "gambling"), (TYPICAL, "Thể thao")]
    test = write(tmp_path / "test.csv", trial)
    assert command("classifier", "label", test).splitlines()[1:] == ["", "Thể thao"]
    command("classifier", "train", train)
    assert command("classifier", "label", test, "--sure").splitlines() == ["Giáo dục", "", ""]
    assert "Accuracy 50.00% (1 of 2)" in command("classifier", "test", test)
    assert command("classifier", "label", test, "--live").splitlines()[2] == "Thể thao"
    assert Classifier.objects.count() == 1
    with pytest.raises(CommandError, match="needs 2 to"):
        command("classifier", "train", test)
    with pytest.raises(CommandError, match="not a model"):
        command("classifier", "test", test, "--model", train)


def test_the_classifier_reads_a_file_whose_dates_are_month_first(guessed, tmp_path):
    file = tmp_path / "american.csv"
    file.write_text(f'title,date\n"{TYPICAL}",03/25/2025\n', encoding="utf-8")
    assert command("classifier", "label", file, "--live", "--month-first") == "Thể thao\n"


def test_a_watch_follows_its_category_into_a_merge(admin_user):
    gone, into, other = (Category.objects.create(name=name) for name in "abc")
    for watched in ([gone], [gone, into, other], [other], []):
        Watch.objects.create(owner=admin_user, query="bão", categories=[c.pk for c in watched])
    editing.merge([gone], into)
    expected = [[into.pk], [into.pk, other.pk], [other.pk], []]
    assert [watch.categories for watch in Watch.objects.all()] == expected


def test_a_new_category_reaches_the_past_a_part_each_night(guessed, monkeypatch):
    monkeypatch.setattr(classifier_stage, "CATCH_UP", 1)
    [older] = publish("Giáo dục", title=SUBJECTS["Giáo dục"], day=DAY - timedelta(days=9))
    named("Học đường")
    publish("Giáo dục", 60, section="Học đường")
    run(words, labels_stage, mentions_stage, names_stage, keywords, classifier_stage)
    assert (shown(older), classifier_stage.backlog()) == ([("Giáo dục", True)], 1)
    run(classifier_stage)
    assert (shown(older), classifier_stage.backlog()) == ([("Học đường", True)], 0)
