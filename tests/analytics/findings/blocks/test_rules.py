import pytest
from django.core.exceptions import ValidationError

from analytics.findings.blocks import editing as blocks
from analytics.findings.blocks import matches, reports, stage
from analytics.findings.bursts.models import AllBursts
from analytics.findings.keywords.queries import find_keyword
from analytics.findings.stories import editing
from analytics.findings.themes.shares import theme_names
from analytics.models import Alias, BlockChange, BlockRule, Phrase, StopWord, Theme, Unchecked
from analytics.pipeline import runner, stages
from analytics.store import table
from analytics.store.story_columns import story_columns
from analytics.store.visible import visible_articles, visible_keywords, visible_names
from crawler.models import Category, Retention, Section, Source
from crawler.outlets.fields import ArticleFields
from crawler.store import store
from tests.blocking import (
    BETTING,
    BOMB,
    FLOWERS,
    MARCH,
    NEWS,
    NOON,
    PUMP,
    WRITTEN,
    publish,
    put,
    shown,
)


@pytest.mark.parametrize(("fields", "hidden"), WRITTEN)
def test_a_written_rule_hides_the_past_at_once_and_lifting_it_restores_it(
    betting_news, fields, hidden
):
    rule = put(**fields)
    assert shown() == NEWS.keys() - hidden
    assert visible_articles(betting_news.values()) == {betting_news[address] for address in shown()}
    blocks.lift(rule, "admin")
    assert shown() == NEWS.keys()


def test_rules_that_came_first_match_the_same_articles(db):
    rules = [put(**fields) for fields, _ in WRITTEN]
    ids = {address: publish(address, *text) for address, text in NEWS.items()}
    runner.run_fresh()
    for rule, (_, hidden) in zip(rules, WRITTEN, strict=True):
        rule.refresh_from_db()
        assert rule.articles.tolist() == sorted(ids[address] for address in hidden)
    assert not Unchecked.objects.exists()


def test_by_source_category_and_story(betting_news):
    category = Category.objects.create(name="Hình sự")
    Section.objects.filter(name="phap-luat").update(category=category)
    articles = table.load(MARCH)
    story = story_columns(articles).story[articles.id == betting_news[PUMP]][0]
    put(kind="category", category=category)
    assert shown() == {PUMP, FLOWERS}
    put(kind="story", story_id=story)
    assert shown() == {FLOWERS}
    put(kind="source", source=Source.objects.get(host="b.example"))
    assert shown() == set()


def test_the_allow_list_overrules_every_block(betting_news):
    put(kind="source", source=Source.objects.get(host="a.example"))
    put(kind="phrase", text="cá độ")
    put(kind="address", text=BOMB, allows=True)
    assert shown() == {BOMB, FLOWERS}


@pytest.mark.parametrize("kind", ["keyword", "phrase"])
def test_a_new_or_edited_article_never_shows_before_it_is_checked(betting_news, kind):
    put(kind=kind, text="Hải Phòng")
    new = publish("a.example/xe/moi", "Hải Phòng cấm xe tải")
    edited = publish(PUMP, "Trạm bơm ở Hải Phòng hỏng")
    harmless = publish("a.example/xe/khac", "Giá xăng giảm")
    for step in stages.fresh():
        assert PUMP not in shown() and "a.example/xe/moi" not in shown()
        assert not visible_articles([new, edited])
        runner.run(step)
    assert shown() == {BOMB, "a.example/xe/khac"}
    assert visible_articles([new, edited, harmless]) == {harmless}

    publish(PUMP, "Trạm bơm ở Nam Định đã chạy lại")
    runner.run_fresh()
    assert PUMP in shown()


def test_an_article_waits_for_the_stages_that_rules_depend_on(betting_news):
    put(kind="phrase", text="cá độ")
    new = publish("a.example/xe/moi", "Tài xế cá độ")
    for name in ("words", "mentions", "names", "keywords", "stories", "blocks"):  # not the index
        runner.run(stages.declared()[name])
    assert not visible_articles([new])


def test_a_rule_saved_while_a_batch_is_matched_misses_nothing(betting_news, monkeypatch):
    on_days, late = matches.on_days, []

    def interrupted(*arguments):
        if not late:
            late.append(BlockRule.objects.create(kind="phrase", text="xe tải"))
        return on_days(*arguments)

    monkeypatch.setattr(matches, "on_days", interrupted)
    publish("a.example/xe/moi", "Cấm xe tải")
    runner.run_fresh()
    assert shown() == NEWS.keys()


def test_nothing_waits_for_rules_that_need_no_analysis(betting_news):
    put(kind="source", source=Source.objects.get(host="b.example"))
    new = [publish(f"{host}.example/xe/moi", "Giá xăng giảm") for host in "ab"]
    assert visible_articles(new) == {new[0]}
    put(kind="phrase", text="cá độ")
    assert visible_articles(new) == set()
    put(kind="source", source=Source.objects.get(host="b.example"), allows=True)
    assert visible_articles(new) == {new[1]}


def test_undated_articles_are_judged_too(betting_news):
    ids = [publish(f"a.example/cu/{n}", title, published=None) for n, title in enumerate("xy")]
    runner.run_fresh()
    put(kind="phrase", text="x")
    assert visible_articles(ids) == {ids[1]}


def test_a_keyword_rule_follows_a_later_alias(betting_news):
    put(kind="keyword", text="Quảng Trị")
    Alias(text="Nam Định", keyword="Quảng Trị").save()
    runner.run_fresh()
    assert shown() == {BETTING, FLOWERS}


def test_a_dated_alias_cannot_undo_a_keyword_rule(betting_news):
    rule = put(kind="keyword", text="Quảng Trị")
    before = shown()
    Alias(text="Quảng Trị", keyword="Đông Hà", first=MARCH.first_day, last=MARCH.last_day).save()
    runner.run_fresh()
    assert shown() == before != NEWS.keys()
    rule.refresh_from_db()
    assert matches.in_archive(rule).tolist() == rule.articles.tolist()


def test_nor_can_dropping_the_phrase_that_it_names(db):
    phrase = Phrase.objects.create(text="nuôi chim yến")
    publish("a.example/xe/dua", "Tỉnh cấm nuôi chim yến trong phố", published=NOON)
    runner.run_fresh()
    put(kind="keyword", text="nuôi chim yến")
    assert shown() == set()
    phrase.delete()
    runner.run_fresh()
    assert shown() == set()


def test_a_stop_word_cannot_undo_a_keyword_rule(betting_news):
    put(kind="keyword", text="Quảng Trị")
    with pytest.raises(ValidationError, match="blocking rule"):
        StopWord(text="quảng trị").full_clean()


def test_nor_can_one_on_the_keyword_that_a_rule_was_aliased_to(db):
    put(kind="keyword", text="Quảng Trị")
    Alias(text="Quảng Trị", keyword="Đông Hà").save()
    with pytest.raises(ValidationError, match="blocking rule"):
        StopWord(text="Đông Hà").full_clean()


def test_an_article_stays_blocked_when_its_old_day_is_checked_last(betting_news, monkeypatch):
    monkeypatch.setattr(stage, "MOST_DAYS", 1)
    put(kind="keyword", text="Hải Phòng")
    for day in (5, 6):
        publish("a.example/xe/moi", "Hải Phòng cấm xe tải", published=NOON.replace(day=day))
        runner.run(stages.declared()["words"])
    runner.run_fresh()
    assert shown() == {BOMB, PUMP}


def test_an_address_rule_follows_an_article_that_its_outlet_renames(db):
    source = Source.objects.get(host="vnexpress.net")
    put(kind="address", text="https://vnexpress.net/ten-cu-4812345.html")
    url = "https://vnexpress.net/ten-moi-4812345.html"
    store(source, [ArticleFields(url=url, title="Tên mới", published=NOON)])
    runner.run_fresh()
    assert shown() == set()


def test_a_keyword_is_visible_while_any_visible_article_holds_it(betting_news, monkeypatch):
    monkeypatch.setattr("analytics.store.visible.FIRST_DAYS", 1)  # so that it must look back
    publish("a.example/xe/moi", "Giá xăng giảm", published=NOON.replace(day=9))
    runner.run_fresh()
    shared, own = find_keyword("Hải Phòng").pk, find_keyword("Đà Lạt").pk
    assert visible_keywords([shared, own]) == {shared, own}
    put(kind="address", text=FLOWERS)
    assert visible_keywords([shared, own]) == {shared}


def test_the_log_outlives_the_rule(betting_news):
    rule = put(kind="phrase", text="bom", reason="Theo yêu cầu")
    rule.text = "cá độ"
    blocks.put(rule, "lan")
    blocks.lift(rule, "minh")
    assert list(BlockChange.objects.values_list("who", "action", "rule", "before")) == [
        ("minh", "removed", "Block · Exact phrase: cá độ", ""),
        ("lan", "changed", "Block · Exact phrase: cá độ", "Block · Exact phrase: bom"),
        ("admin", "added", "Block · Exact phrase: bom", ""),
    ]


def test_stored_bursts_follow_a_block_and_its_lifting(demo):
    def stored():
        runner.run(stages.declared()["blocks"])
        return AllBursts.objects.get().bursts

    before, keyword = stored(), find_keyword(demo.keyword("market-fire"))
    rule = put(kind="keyword", text=keyword.text)
    assert keyword.pk in before["keyword"] and keyword.pk not in stored()["keyword"]
    blocks.lift(rule, "admin")
    assert stored().tolist() == before.tolist()


def test_an_editors_name_goes_while_any_of_the_story_is_blocked(betting_news):
    articles = table.load(MARCH)
    story_of = dict(zip(articles.id.tolist(), story_columns(articles).story.tolist(), strict=True))
    bomb, pump, flowers = (story_of[betting_news[address]] for address in (BOMB, PUMP, FLOWERS))
    merged = editing.merge(bomb, pump, None).pk
    editing.rename(merged, "Bom và bơm", None)
    editing.rename(flowers, "Hoa", None)
    rule = put(kind="address", text=BOMB)
    assert visible_names([merged, flowers]) == {flowers: "Hoa"}

    blocks.lift(rule, "admin")
    put(kind="story", story_id=max(bomb, pump))  # the id that the merge did away with
    assert shown() == {BETTING, FLOWERS}


def test_the_default_kind_hides_a_name_inside_a_longer_one_and_under_an_alias(betting_news):
    Phrase.objects.create(text="Sơn Tùng M-TP")
    Alias.objects.create(text="Sếp Tùng", keyword="Sơn Tùng")
    for n, name in enumerate(["Sơn Tùng M-TP", "Sơn Tùng", "Sếp Tùng"]):
        publish(f"a.example/nhac/{n}", f"Khán giả chờ {name} hát")
    runner.run_fresh()
    put(text="Sơn Tùng")
    assert shown() == NEWS.keys()
    publish("a.example/nhac/moi", "Phim của Sơn Tùng M-TP")
    runner.run_fresh()
    assert shown() == NEWS.keys()


@pytest.mark.parametrize("kind", ["mention", "keyword", "phrase", "search"])
def test_an_editors_name_that_holds_blocked_words_is_not_shown(betting_news, kind):
    named, other = (Theme.objects.create(name=n, keywords=[]) for n in ("Tin hải phòng", "Hoa"))
    put(kind=kind, text="Hải Phòng")
    assert theme_names([named.pk, other.pk]) == {named.pk: f"#{named.pk}", other.pk: "Hoa"}


def test_a_preview_keeps_what_a_rule_matched_in_text_that_has_expired(betting_news):
    rule = put(kind="phrase", text="không liên quan")
    Retention.objects.update_or_create(pk=1, defaults={"days": 60})
    assert runner.run_all() == {}
    preview = reports.preview(rule)
    assert (preview.matched, preview.restored, preview.expired) == (1, 0, len(NEWS))
