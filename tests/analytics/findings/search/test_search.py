import random
import unicodedata
from datetime import date

import numpy as np
import pytest

from analytics.findings.keywords import phrases_stage
from analytics.findings.keywords import stage as keywords
from analytics.findings.names import mentions_stage, variants_stage
from analytics.findings.names import stage as names_stage
from analytics.findings.search import matching, stage
from analytics.findings.words import stage as words
from analytics.models import Passage
from analytics.store import table
from analytics.store.scope import QueryError, Scope
from common import clock
from crawler.models import Article, Source
from crawler.outlets.fields import ArticleFields
from crawler.store import store

DAY = date(2025, 11, 6)


@pytest.fixture
def publish(db):
    source = Source.objects.create(host="tin.example", name="Tin")

    def publish(*texts, stages=(words, stage)):
        """Each text is a title, or a title, lead and body. The nth is always the same article."""
        parts = [(text,) if isinstance(text, str) else text for text in texts]
        store(
            source,
            [
                ArticleFields(f"https://tin.example/{n}", *text, published=clock.start_of(DAY))
                for n, text in enumerate(parts)
            ],
        )
        for each in stages:
            list(each.run())

    return publish


def found(text, fields="all"):
    ids = np.array(Article.objects.order_by("id").values_list("id", flat=True))
    return np.flatnonzero(matching.matching_ids(ids, matching.parse(text), fields)).tolist()


def test_typed_accents_are_respected_and_missing_ones_forgiven(publish):
    publish("Bão Kalmaegi", "Báo cáo về Kalmaegi", "Bao gạo", "Đà Nẵng")
    assert found("bao") == [0, 1, 2]
    assert found("bão") == found(unicodedata.normalize("NFD", "BÃO")) == [0]
    assert found("=bao") == [2]
    assert found('"bao kalmaegi"') == found("“bão Kalmaegi”") == [0]
    assert found("bao kalmaegi") == [0, 1]
    assert found('"da nang"') == [3]
    assert found("ba") == []


def test_spellings_meet(publish):
    publish("Hoà Bình thu 1,5 tỷ", "TP.HCM ngừa COVID-19", "TPHCM đón U.23", "Lễ 02-9", "Tăng 2,9%")
    assert found('"hòa bình" tỉ') == found("1,5") == [0]
    assert found("hcm") == found("tphcm") == found('"TP. HCM"') == [1, 2]
    assert found("covid") == found("Covid19") == [1]
    assert found("u23") == [2]
    assert found("2/9") == [3]
    assert found("5") == []


def test_fields_and_no_phrase_across_them(publish):
    publish(("Tăng giá", "Vàng lên giá", "Vàng miếng"), ("Chợ", "", "Giá vàng giảm"))
    assert found('"giá vàng"') == [1]
    assert found("giá vàng") == [0, 1]
    assert found("giá vàng", "head") == found("giá NOT vàng", "title") == [0]
    assert found("vàng", "title") == []


def test_a_phrase_is_found_anywhere_in_a_long_and_repetitive_body(publish):
    numbered = " ".join(f"mưa {n}" for n in range(9000))
    publish(("Dài", "", numbered), ("Lặp", "", "mưa " * 600 + "đá " + "字" * 3000), stages=[words])
    list(stage.run())
    for n in (*range(0, 9000, 450), 8997):
        assert found(f'"{n} mưa {n + 1} mưa"') == [0]
    assert found('"' + "mưa " * 31 + 'đá"') == found("字" * 900) == [1]
    assert found('"8500 mưa 8502"') == found('"đá mưa"') == []


def test_edits_and_deletions_reach_the_index(publish):
    publish("Bão vào Huế", "Bão tan")
    publish("Lũ về Huế")
    assert (found("bão"), found("lũ"), stage.backlog()) == ([1], [0], 0)
    Article.objects.all().delete()
    assert not Passage.objects.exists()


def test_an_article_edited_while_it_is_indexed_is_indexed_as_edited(publish, monkeypatch):
    publish("Bão vào Huế", stages=[words])
    save = stage._save
    with monkeypatch.context() as patch:
        patch.setattr(stage, "_save", lambda read: publish("Lũ", stages=[words]) or save(read))
        list(stage.run())
    list(stage.run())
    assert (found("bão"), found("lũ")) == ([], [0])


def test_a_table_knows_which_articles_still_wait(publish):
    publish("Bão vào Huế")
    publish(
        "Bão vào Huế",
        "Bão tan",
        stages=[words, mentions_stage, variants_stage, names_stage, phrases_stage, keywords],
    )
    articles = table.load(Scope.of_days(DAY, DAY))
    assert matching.indexed(articles).tolist() == [True, False]
    assert matching.matching_ids(articles.id, matching.parse("bão NOT lũ")).tolist() == [
        True,
        False,
    ]


BARE = {"bao": "bao", "bão": "bao", "báo": "bao", "đá": "da", "da": "da", "ba": "ba", "lũ": "lu"}


def random_query(rng, depth=0):
    """Its text, and a slow judge of a list of fields."""
    kind = rng.choice(["term"] * (1 + depth) + ["AND", "", "OR", "NOT"])
    if kind == "term" or depth == 3:
        wanted = rng.choices(list(BARE), k=rng.choice([1, 1, 2, 3]))
        return f'"{" ".join(wanted)}"', lambda fields: any(
            all(w in (word, BARE[word]) for w, word in zip(wanted, field[at:], strict=False))
            for field in fields
            for at in range(len(field) - len(wanted) + 1)
        )
    (left, first), (right, second) = random_query(rng, depth + 1), random_query(rng, depth + 1)
    judges = {
        "OR": lambda fields: first(fields) or second(fields),
        "NOT": lambda fields: first(fields) and not second(fields),
    }
    both = judges.get(kind, lambda fields: first(fields) and second(fields))
    return f"({left} {kind} {right})", both


def test_random_queries_agree_with_reading_every_article(publish):
    rng = random.Random(8)
    texts = [
        [rng.choices(list(BARE), k=rng.randint(*size)) for size in ((1, 3), (0, 4), (0, 12))]
        for _ in range(60)
    ]
    publish(*[[" ".join(field) for field in text] for text in texts])
    for _ in range(300):
        (query, judge), (fields, n) = (
            random_query(rng),
            rng.choice([("title", 1), ("head", 2), ("all", 3)]),
        )
        expected = [place for place, text in enumerate(texts) if judge(text[:n])]
        assert found(query, fields) == expected, query


def test_precedence_and_the_minus_sign(publish):
    publish("bão Huế", "lũ Huế", "bão", "Nga - Ukraine or not")
    assert found("bão OR lũ Huế") == [0, 1, 2]
    assert found("(bão OR lũ) Huế") == [0, 1]
    assert found("Huế -bão") == found('Huế AND NOT "bão"') == found("Huế -(bão OR mưa)") == [1]
    assert found("Nga - Ukraine") == found("Nga-Ukraine") == found("or not") == [3]


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("?! ", "Type a word"),
        ('"giá vàng', "quotation mark is not closed"),
        ("(bão OR lũ", "bracket is not closed"),
        ("bão) lũ", "no opening one"),
        ("bão ()", "with words between"),
        ("bão AND", "AND needs a word or a phrase after"),
        ("OR bão", "OR needs a word or a phrase before"),
        ("NOT bão", "Say what to find"),
        ("lũ OR -bão", "Say what to find"),
        ("kalma*", "no wildcards"),
        ("bão | lũ", "Write OR"),
        ("a" * 1001, "1000 characters"),
        ("a " * 51, "50 words"),
        ('"' + "a " * 33 + '"', "32 syllables"),
        ("(" * 400 + "a", "10 deep"),
    ],
)
def test_a_malformed_query_says_what_to_change(text, advice):
    with pytest.raises(QueryError, match=advice):
        matching.parse(text)


def test_any_typing_is_answered_or_refused(publish):
    publish("Bão")
    rng = random.Random(8)
    marks = [*"\"'()-=:&|!\\%_^+·\0\u0301\ud800½İ字 ", "bão", " OR ", " NOT ", "NEAR", "1.0"]
    answered = 0
    for _ in range(600):
        try:
            answered += found("".join(rng.choices(marks, k=5))) in ([], [0])
        except QueryError:
            continue
    assert answered > 100
