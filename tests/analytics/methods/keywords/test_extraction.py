"""What is found at once, with nothing learned."""

from dataclasses import replace
from datetime import date
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.methods.keywords.extraction import Extractor
from analytics.methods.keywords.lexicon import Alias, Lexicon
from analytics.methods.names.reading import Reader
from analytics.text.keyword_keys import keyword_key, listed, syllables
from tests.analytics.methods.keywords.corpus import RULES, Corpus


def held(*texts, rules=RULES):
    return Corpus([texts]).keywords("held", rules=rules)[0]


@pytest.mark.parametrize(
    ("title", "wanted", "unwanted"),
    [
        ("Charlie Kirk có buổi diễn thuyết", ["Charlie Kirk", "Kirk"], ["Charlie"]),
        ("Cổ vũ U23 Việt Nam ở sân nhà", ["U23 Việt Nam", "Việt Nam"], ["Nam"]),
        ("Cổ vũ U.23 Việt Nam ở sân nhà", ["U23 Việt Nam"], ["u", "U."]),
        ("Bão Bualoi còn ở ngoài khơi", ["bão Bualoi", "Bualoi", "bão"], []),
        ("Xếp hàng chờ iPhone 17 Pro", ["iPhone 17 Pro", "iPhone 17", "iPhone"], ["17", "Pro"]),
        ("Sương mù trên đèo Khánh Lê", ["đèo Khánh Lê", "Khánh Lê"], ["Lê"]),
        ("Thư gửi Bộ Giáo dục và Đào tạo", ["Bộ Giáo dục và Đào tạo"], ["Bộ Giáo dục"]),
        ("Thăm Trường ĐH Sư phạm Hà Nội", ["Trường ĐH Sư phạm Hà Nội", "Hà Nội"], []),
        ("Gặp Tổng thống Pháp Luc Varenne", ["Pháp", "Luc Varenne"], ["Pháp Luc Varenne"]),
        ("Gặp Chủ tịch UBND Hà Nội Trần Văn Bưởi", ["Hà Nội", "Trần Văn Bưởi"], ["UBND"]),
        ("Tại Hải Phòng có mưa đá", ["Hải Phòng"], ["Tại Hải Phòng"]),
        ("Chờ đợi HLV Marko Zelic", ["Marko Zelic"], ["HLV Marko Zelic", "HLV"]),
        ("Vé dự giải châu Á 2026 đã hết", ["châu Á"], ["Á 2026", "châu"]),
        ("Ở Đà Nẵng 5 ngày với Zentra 3 lần", ["Đà Nẵng", "Zentra"], ["Đà Nẵng 5", "Zentra 3"]),
        ('Xem phim "Nắng cuối vườn" ở rạp', ["Nắng cuối vườn"], []),
        ('Bé nói "Con không ăn" với mẹ', ["mẹ"], ["Con không ăn"]),
        ("Đứng đầu bảng A ASEAN Cup", ["ASEAN Cup"], ["A ASEAN Cup"]),
        ("Lễ hội diễn ra trong mưa", ["lễ hội"], ["diễn"]),
    ],
)
def test_names_come_out_whole(title, wanted, unwanted):
    found = held(title)
    assert [keyword for keyword in wanted if keyword not in found] == []
    assert [keyword for keyword in unwanted if keyword in found] == []


@pytest.mark.parametrize(
    ("texts", "name", "is_held"),
    [
        (["AI viết nhạc"], "AI", True),
        (["Ai viết nhạc, ai hát?"], "AI", False),
        (["Anh mở cửa bảo tàng"], "Anh", True),
        (["Du học ở Anh"], "Anh", True),
        (["Chuyện của anh thợ mộc", "Anh cười rất tươi."], "Anh", False),
        (["Anh Tuấn mở xưởng gỗ"], "Anh", False),
        (["Ý đón du thuyền"], "Ý", True),
        (["Mì ống của Ý"], "Ý", True),
        (["Ý tưởng hay, đúng ý mẹ"], "Ý", False),
        (["Vườn cam của ông Đức"], "Đức", False),
        (["Gặp Lê Văn Đức", "Từ bé, Đức đã mê vẽ."], "Đức", False),
    ],
)
def test_capitals_tell_a_name_from_an_everyday_word(texts, name, is_held):
    assert (name in held(*texts)) == is_held


@pytest.mark.parametrize("storm", ["cơn bão", "bão số 10", "bão Kalmaegi", "siêu bão Kalmaegi"])
def test_a_word_is_held_whatever_it_is_glued_to(storm):
    assert "bão" in held(f"Ngư dân lo ngại {storm} sắp đến")


def test_dates_scores_numbers_and_honorifics_are_no_keywords():
    lead = "Sáng thứ Hai, ngày 2/9/2025, lúc 16h30, ông Hùng và bà N.T.H. có 1.200 kg, 3-1, 45%."
    assert held("Cà phê", lead) == ["cà phê"]


def test_credits_are_not_read():
    assert held("Cà phê", "", "Cà phê. Ảnh: Minh Khoa") == ["cà phê"]


def test_spellings_meet_under_the_commonest():
    found = Corpus([("Chuyện ô tô ở TP.HCM",), ("Chuyện ôtô ở Sài Gòn",), ("Về ô tô tại TPHCM",)])
    assert found.keywords("held") == [["ô tô", "TP HCM"]] * 3


def test_an_alias_holds_between_its_dates_and_keeps_the_noun():
    alias = Alias("bão số 10", "Bualoi", date(2025, 9, 26), date(2025, 9, 30))
    days = [date(2025, 9, 25), date(2025, 9, 26), date(2025, 9, 30), date(2025, 10, 1)]
    found = Corpus([("Tin về bão số 10",)] * 4, days=days)
    during, outside = ["Bualoi", "bão"], ["bão số 10", "bão"]
    rules = replace(RULES, aliases=[alias])
    assert found.keywords("held", rules=rules) == [outside, during, during, outside]


def test_an_admins_phrase_is_kept_whole():
    rules = replace(RULES, phrases=["vườn của những giấc mơ"])
    assert "vườn của những giấc mơ" in held("Thăm vườn của những giấc mơ", rules=rules)


def test_the_body_opens_the_head_when_there_is_no_lead():
    body = "Có cà phê. Có hồ tiêu. Có sầu riêng."
    heads = Corpus([("Điện ảnh", "", body), ("Điện ảnh", "Có tơ lụa.", body)]).keywords("head")
    assert heads == [["điện ảnh", "cà phê", "hồ tiêu"], ["điện ảnh", "tơ lụa"]]


def test_top_has_subjects_and_sequence_has_the_whole_names():
    found = Corpus([("Chủ tịch nói về đèo Khánh Lê", "Sương mù trên đèo Khánh Lê.")])
    assert found.keywords("top") == [["đèo Khánh Lê", "sương mù"]]
    assert found.keywords("sequence") == [["chủ tịch", "đèo Khánh Lê", "sương mù", "đèo Khánh Lê"]]
    assert {k.text for k in found.extract().keywords if k.is_name} == {"đèo Khánh Lê", "Khánh Lê"}


WORDS = listed("""
    bão, Bão, số, 10, Bualoi, Hà, Nội, TP., HCM, Bộ, Y tế, và, của, ông, Anh, anh, AI, iPhone, 17,
    U.23, Ý, Nguyễn, Văn, cà phê, phim, ", “, ”, -, :, ., (, ), %, ², İ, ß, ǅ, _, +, #, 😀, Sài Gòn
""")
TEXT = st.lists(st.sampled_from(WORDS), max_size=25).map(" ".join) | st.text(max_size=20)


@given(st.lists(st.tuples(TEXT, TEXT, TEXT), min_size=1, max_size=3))
def test_any_text_gives_consistent_rows(articles):
    corpus = Corpus(articles * 5)
    found = corpus.extract(corpus.learn())
    keys = [keyword.key for keyword in found.keywords]
    assert all(keys) and len(set(keys)) == len(keys)
    assert keys == [keyword_key(keyword.text) for keyword in found.keywords]
    assert len(found.counts) == len(found.held.values)
    for n in range(len(articles)):
        everything = found.held.row(n).tolist()
        assert len(set(everything)) == len(everything)
        assert {*found.head.row(n), *found.top.row(n), *found.sequence.row(n)} <= {*everything}
        texts = [found.keywords[keyword].text for keyword in found.top.row(n)]
        forms = [f" {' '.join(syllables(text))} " for text in texts]
        assert not any(a in b for a, b in permutations(forms, 2))


def test_a_days_keywords_do_not_depend_on_the_spellings_of_earlier_days():
    corpus = Corpus([("Đi xe SantaFe cũ",)] * 3 + [("Mua xe Hyundai Santa Fe hay xe Santa Fe cũ",)])

    def top(extractor, *places):
        words, *columns, _ = corpus.articles
        words = words.take(np.array(places))
        some = [np.array(column)[list(places)] for column in columns]
        found = extractor.extract(
            type(corpus.articles)(words, *some, Reader(corpus.spell).named(words)), 20
        )
        return [found.keywords[keyword].key for keyword in found.top.row(0)]

    fresh, used = (Extractor(corpus.spell, Lexicon(), RULES) for _ in range(2))
    assert "santafe" in top(used, 0, 1, 2)
    assert top(used, 3) == top(fresh, 3)
