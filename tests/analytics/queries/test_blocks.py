from datetime import date, datetime

import pytest

from analytics.models import Alias, BlockChange, BlockRule, Unchecked
from analytics.queries import block_matches, table
from analytics.queries.keywords import find_keyword
from analytics.queries.scope import Scope
from analytics.queries.story_columns import story_columns
from analytics.queries.visible import visible_articles, visible_keywords
from analytics.stages import blocks, pipeline
from crawler import clock
from crawler.models import Article, Category, Section, Source
from crawler.outlets.fields import ArticleFields
from crawler.store import store

MARCH = Scope.of_days(date(2025, 3, 1), date(2025, 3, 31))
NOON = datetime(2025, 3, 4, 12, tzinfo=clock.VIETNAM)
NEWS = {
    "a.example/phap-luat/ca-do": ("Triệt phá đường dây cá độ ở Hải Phòng", "Công an bắt 12 người."),
    "a.example/phap-luat/bom": ("Tìm thấy quả bom ở Quảng Trị", "Không liên quan tới cá độ."),
    "a.example/phap-luat-moi/bom": ("Trạm bơm ở Nam Định hỏng", "Cá chết vì nhiệt độ cao."),
    "b.example/hoa": ("Lễ hội hoa ở Đà Lạt khai mạc", "Du khách từ Hải Phòng rất đông."),
}
BETTING, BOMB, PUMP, FLOWERS = NEWS


def publish(address, title, lead="", published=NOON):
    host, section = address.split("/")[:2]
    source, _ = Source.objects.get_or_create(host=host, name=host)
    url = f"https://{address}"
    fields = ArticleFields(
        url=url, title=title, description=lead, published=published, section=section
    )
    store(source, [fields])
    return Article.objects.get(url=url).pk


def put(**fields):
    return blocks.put(BlockRule(**fields), "admin")


def shown():
    """By both roads, which must agree."""
    ids = set(table.load(MARCH).id.tolist())
    assert visible_articles(ids) == ids
    urls = Article.objects.filter(id__in=ids).values_list("url", flat=True)
    return {url.removeprefix("https://") for url in urls}


@pytest.fixture
def news(db):
    ids = {address: publish(address, *text) for address, text in NEWS.items()}
    pipeline.run_fresh()
    return ids


WRITTEN = [
    ({"kind": "keyword", "text": "hải phòng"}, {BETTING, FLOWERS}),
    ({"kind": "phrase", "text": "cá độ"}, {BETTING, BOMB}),
    ({"kind": "phrase", "text": "cá độ", "place": "title"}, {BETTING}),
    ({"kind": "phrase", "text": "bom"}, {BOMB}),
    ({"kind": "search", "text": "bom NOT trạm"}, {BOMB}),
    ({"kind": "search", "text": "bom OR hoa"}, {BOMB, PUMP, FLOWERS}),
    ({"kind": "address", "text": "http://www.a.example/phap-luat/bom/?utm_source=x"}, {BOMB}),
    ({"kind": "address", "text": "a.example/phap-luat"}, {BETTING, BOMB}),
    ({"kind": "address", "text": "b.example"}, {FLOWERS}),
]


@pytest.mark.parametrize(("fields", "hidden"), WRITTEN)
def test_a_written_rule_hides_the_past_at_once_and_lifting_it_restores_it(news, fields, hidden):
    rule = put(**fields)
    assert shown() == NEWS.keys() - hidden
    assert visible_articles(news.values()) == {news[address] for address in shown()}
    blocks.lift(rule, "admin")
    assert shown() == NEWS.keys()


def test_rules_that_came_first_match_the_same_articles(db):
    rules = [put(**fields) for fields, _ in WRITTEN]
    ids = {address: publish(address, *text) for address, text in NEWS.items()}
    pipeline.run_fresh()
    for rule, (_, hidden) in zip(rules, WRITTEN, strict=True):
        rule.refresh_from_db()
        assert rule.articles.tolist() == sorted(ids[address] for address in hidden)
    assert not Unchecked.objects.exists()


def test_by_source_category_and_story(news):
    category = Category.objects.create(name="Hình sự")
    Section.objects.filter(name="phap-luat").update(category=category)
    articles = table.load(MARCH)
    story = story_columns(articles).story[articles.id == news[PUMP]][0]
    put(kind="category", category=category)
    assert shown() == {PUMP, FLOWERS}
    put(kind="story", story_id=story)
    assert shown() == {FLOWERS}
    put(kind="source", source=Source.objects.get(host="b.example"))
    assert shown() == set()


def test_the_allow_list_overrules_every_block(news):
    put(kind="source", source=Source.objects.get(host="a.example"))
    put(kind="phrase", text="cá độ")
    put(kind="address", text=BOMB, allows=True)
    assert shown() == {BOMB, FLOWERS}


@pytest.mark.parametrize("kind", ["keyword", "phrase"])
def test_a_new_or_edited_article_never_shows_before_it_is_checked(news, kind):
    put(kind=kind, text="Hải Phòng")
    new = publish("a.example/xe/moi", "Hải Phòng cấm xe tải")
    edited = publish(PUMP, "Trạm bơm ở Hải Phòng hỏng")
    harmless = publish("a.example/xe/khac", "Giá xăng giảm")
    for stage in pipeline.FRESH:
        assert PUMP not in shown() and "a.example/xe/moi" not in shown()
        assert not visible_articles([new, edited])
        pipeline._run(stage)
    assert shown() == {BOMB, "a.example/xe/khac"}
    assert visible_articles([new, edited, harmless]) == {harmless}

    publish(PUMP, "Trạm bơm ở Nam Định đã chạy lại")
    pipeline.run_fresh()
    assert PUMP in shown()


def test_an_article_waits_for_the_stages_that_rules_depend_on(news):
    put(kind="phrase", text="cá độ")
    new = publish("a.example/xe/moi", "Tài xế cá độ")
    for stage in ("words", "keywords", "stories", "blocks"):  # the index lags behind
        pipeline._run(stage)
    assert not visible_articles([new])


def test_a_rule_saved_while_a_batch_is_matched_misses_nothing(news, monkeypatch):
    on_days, late = block_matches.on_days, []

    def interrupted(*arguments):
        if not late:
            late.append(BlockRule.objects.create(kind="phrase", text="xe tải"))
        return on_days(*arguments)

    monkeypatch.setattr(block_matches, "on_days", interrupted)
    publish("a.example/xe/moi", "Cấm xe tải")
    pipeline.run_fresh()
    assert shown() == NEWS.keys()


def test_nothing_waits_for_rules_that_need_no_analysis(news):
    put(kind="source", source=Source.objects.get(host="b.example"))
    new = [publish(f"{host}.example/xe/moi", "Giá xăng giảm") for host in "ab"]
    assert visible_articles(new) == {new[0]}
    put(kind="phrase", text="cá độ")
    assert visible_articles(new) == set()
    put(kind="source", source=Source.objects.get(host="b.example"), allows=True)
    assert visible_articles(new) == {new[1]}


def test_undated_articles_are_judged_too(news):
    ids = [publish(f"a.example/cu/{n}", title, published=None) for n, title in enumerate("xy")]
    pipeline.run_fresh()
    put(kind="phrase", text="x")
    assert visible_articles(ids) == {ids[1]}


def test_a_keyword_rule_follows_a_later_alias(news):
    put(kind="keyword", text="Quảng Trị")
    Alias(text="Nam Định", keyword="Quảng Trị").save()
    pipeline.run_fresh()
    assert shown() == {BETTING, FLOWERS}


def test_an_address_rule_follows_an_article_that_its_outlet_renames(db):
    source = Source.objects.get(host="vnexpress.net")
    put(kind="address", text="https://vnexpress.net/ten-cu-4812345.html")
    url = "https://vnexpress.net/ten-moi-4812345.html"
    store(source, [ArticleFields(url=url, title="Tên mới", published=NOON)])
    pipeline.run_fresh()
    assert shown() == set()


def test_a_keyword_is_visible_while_any_visible_article_holds_it(news):
    for day in range(5, 15):  # so that the search must go further back
        publish(f"a.example/xe/{day}", "Giá xăng giảm", published=NOON.replace(day=day))
    pipeline.run_fresh()
    shared, own = find_keyword("Hải Phòng").pk, find_keyword("Đà Lạt").pk
    assert visible_keywords([shared, own]) == {shared, own}
    put(kind="address", text=FLOWERS)
    assert visible_keywords([shared, own]) == {shared}


def test_the_log_outlives_the_rule(news):
    rule = put(kind="phrase", text="bom", reason="Theo yêu cầu")
    rule.text = "cá độ"
    blocks.put(rule, "lan")
    blocks.lift(rule, "minh")
    assert list(BlockChange.objects.values_list("who", "action", "rule", "before")) == [
        ("minh", "removed", "Block · Exact phrase: cá độ", ""),
        ("lan", "changed", "Block · Exact phrase: cá độ", "Block · Exact phrase: bom"),
        ("admin", "added", "Block · Exact phrase: bom", ""),
    ]
