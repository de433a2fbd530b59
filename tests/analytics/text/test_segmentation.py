import logging
import random
import unicodedata
from itertools import chain

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.text import crf, crf_weights, segmentation
from analytics.text.segmentation import segment
from analytics.text.spelling import normalise, place_tone

SENTENCES = [
    "Ủy ban nhân dân thành phố Hà Nội họp về giá hàng hóa cuối năm.",
    "Mưa lớn kéo dài khiến hơn 1.200 hộ dân ở ven sông phải sơ tán trong đêm",
    "Bác sĩ cho biết bệnh nhân đã hồi phục sau ca phẫu thuật kéo dài 6 giờ.",
    "Theo bà Nguyễn Thị Lan, doanh nghiệp xuất khẩu thủy sản vẫn thiếu vốn.",
    "Học sinh cả nước bước vào kỳ thi tốt nghiệp trung học phổ thông",
]


def words(text):
    return list(chain.from_iterable(segment([text])[0]))


@pytest.fixture(scope="module")
def word_tokenize():
    handlers = logging.root.handlers[:]
    from underthesea import word_tokenize

    logging.root.handlers[:] = handlers  # importing it adds one
    return lambda tokens: word_tokenize(
        " ".join(place_tone(token, on_glide=False) for token in tokens), use_token_normalize=False
    )


def test_labels_are_those_of_the_library(word_tokenize):
    model, choose = crf_weights.load(), random.Random(1)
    known = [syllable for syllable in model.syllable_ids if syllable.isalpha()]
    natural = " ".join(SENTENCES).replace(".", " .").replace(",", " ,").split()
    sentences = []
    for _ in range(600):
        start = choose.randrange(len(natural))
        tokens = natural[start : start + choose.randint(1, 25)]
        for _ in range(choose.randrange(4)):
            odd = choose.choice([*choose.sample(known, 4), "Zork", "12", "9876543210", "("])
            tokens.insert(choose.randint(0, len(tokens)), odd)
        sentences.append(tokens)

    found = segmentation._tokenise([" ".join(tokens) for tokens in sentences])
    unconstrained = np.zeros_like(found.opens_line)
    labels = crf.continues_word(model.weights, found.records, found.opens_line, unconstrained)

    for tokens, ours in zip(sentences, np.split(labels, found.offsets[1:-1]), strict=True):
        theirs = [place > 0 for word in word_tokenize(tokens) for place in range(len(word.split()))]
        assert ours.tolist() == theirs, tokens


@pytest.mark.parametrize(
    "spelling", ["Ủy ban nhân dân|bán|hàng hóa", "Uỷ ban nhân dân|bán|hàng hoá"]
)
def test_either_tone_placement_is_segmented_alike_and_comes_back_as_written(spelling):
    assert words(spelling.replace("|", " ")) == spelling.split("|")


def test_text_is_normalised():
    untidy = unicodedata.normalize("NFD", "học\u200b sinh&nbsp;ở Ðà\u00a0Nẵng")
    assert words(untidy) == ["học sinh", "ở", "Đà Nẵng"]


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Đội U.23 thắng", "U.23"),
        ("Mưa ở TP.HCM.", "TP.HCM"),
        ("Mưa ở TP.Đà Nẵng", "Đà Nẵng"),
        ("Đội nhà vừa thắng Ý.", "Ý"),
        ("Họ sẽ dự World Cup", "World Cup"),
        ("Họ dùng AI.", "AI"),
        ("Tuyến Hà Nội-Hải Phòng", "Hải Phòng"),
        ("Đàm phán Nga-Ukraine", "Ukraine"),
        ("Uống Coca-Cola", "Coca-Cola"),
        ("Dịch Covid-19 đã qua", "Covid-19"),
        ("Giá là 1.200,5 đồng", "1.200,5"),
        ("Các nước châu Âu", "châu Âu"),
        ("Bộ Khoa học và Công nghệ", "và"),
        ("Xem https://tin.example/a-b.html.", "https://tin.example/a-b.html"),
    ],
)
def test_a_word_comes_out_whole_and_alone(text, word):
    assert word in words(text)


@pytest.mark.parametrize(
    "sentences",
    [
        ["Trời mưa.", "Đường ngập!", "Ai lo?"],
        ['Ông nói: "Xong rồi."', '"Chưa đâu", bà đáp.'],
        ["Họ đến từ EU.", "Ông H. cho biết PGS. Lan ở TP. Huế... rồi đi."],
        ["Không có dấu chấm\n", "dòng sau"],
    ],
)
def test_sentences_end_where_a_reader_ends_them(sentences):
    found = segment([" ".join(sentences)])[0]
    assert ["".join(sentence).replace(" ", "") for sentence in found] == [
        "".join(sentence.split()) for sentence in sentences
    ]


PARTS = ["học", "sinh", "Hà", "Nội", "TP", "12", "\u200b", "\u00a0", "😀", *" \n.-\"'(),@/"]


@given(st.lists(st.lists(st.sampled_from(PARTS)).map("".join) | st.text(), max_size=5))
def test_a_batch_equals_its_texts_one_by_one_and_loses_no_character(texts):
    batch = segment(texts)
    assert batch == [segment([text])[0] for text in texts]
    for text, sentences in zip(texts, batch, strict=True):
        assert all(sentences)
        kept = "".join(chain.from_iterable(sentences)).replace(" ", "")
        assert kept == "".join(normalise(text).split())


@pytest.mark.parametrize(
    "unit",
    ["a", "𠀀", "A.", "Hà-", "a@", "http://(", "1.", "\u0323\u0301", "&amp;", "Nguyễn ", "\ud800"],
)
def test_no_word_is_too_long_for_an_index_whatever_the_text(unit):
    found = words(f"a{unit * 20_000} bão")
    assert max(len(word.encode()) for word in found) < 2000
    assert found[-1].endswith("bão")
