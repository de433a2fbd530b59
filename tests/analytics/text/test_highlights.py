import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.findings.search.matching import parse
from analytics.text.highlights import marked, snippet


def hits(text, query):
    return [part for part, hit in marked(text, parse(query).phrases) if hit]


@pytest.mark.parametrize(
    ("query", "text", "expected"),
    [
        ("bao kalmaegi", "Dự báo: “Bão Kalmaegi” tới", ["báo", "Bão Kalmaegi"]),
        ("bão NOT lũ", "Báo tin bão, lũ", ["bão"]),
        ('"giá vàng"', "Giá xăng, vàng và giá vàng.", ["giá vàng"]),
        ("hcm hòa", "TP.HCM (Hoà Bình)", ["TP.HCM", "Hoà"]),
        ("=bao", "bão bao", ["bao"]),
        ("lũ", unicodedata.normalize("NFD", "mưa lũ."), [unicodedata.normalize("NFD", "lũ")]),
    ],
)
def test_what_a_query_seeks_is_marked(query, text, expected):
    assert hits(text, query) == expected


@given(st.text("bão lũ<>.\n\u0303"))
def test_the_parts_make_up_the_text(text):
    assert "".join(part for part, _ in marked(text, parse('bao OR "lũ bão"').phrases)) == text


def test_a_snippet_is_short_and_holds_the_match():
    body = "trời yên " * 99 + "bão tới " + "biển lặng " * 99
    assert snippet(body, parse("bão").phrases, 30) == "…yên bão tới biển lặng…"
    assert snippet(body, parse("lũ").phrases, 30) == ""
