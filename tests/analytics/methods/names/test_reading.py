"""What the shipped tagger finds in invented sentences, with no archive."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.methods.names import crf, mending
from analytics.methods.names.forms import form_of
from analytics.methods.names.in_article import Spelling, fullest
from analytics.methods.names.kinds import Kind
from analytics.methods.names.locating import provinces_of
from analytics.methods.names.reading import Reader
from analytics.text import provinces
from analytics.text.keyword_keys import letters, listed
from benchmarks.names.corpus import segment
from benchmarks.names.fitting import untrained

OTHER, PERSON, ORGANISATION, PLACE = Kind


def read(*texts):
    segmented = segment(texts)
    return Reader(segmented.spell).read(segmented.words)


def names(text):
    return {name.text: name.kind for name in read(text).fullest if name.kind}


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (
            "Chủ tịch UBND tỉnh Sơn La Trần Văn Bưởi đến thăm xã Mường Khoang.",
            {"UBND tỉnh Sơn La": ORGANISATION, "Trần Văn Bưởi": PERSON, "Mường Khoang": PLACE},
        ),
        (
            "Zelic ghi bàn\nTiền đạo Marko Zelic ghi hai bàn ở Ngoại hạng Anh.",
            {"Marko Zelic": PERSON},
        ),
        (
            "Theo Tập đoàn Điện gió Sao Mai (SMW), giá sẽ giảm. SMW có 20 dự án tại Đức.",
            {"Tập đoàn Điện gió Sao Mai": ORGANISATION, "Đức": PLACE},
        ),
        (
            "Sở Giáo dục và Đào tạo Cà Mau cho học sinh nghỉ vì bão Bualoi.",
            {"Sở Giáo dục và Đào tạo Cà Mau": ORGANISATION},
        ),
        ("Du khách đổ về Hội An", {"Hội An": PLACE}),
        ("Bốn VĐV Việt Nam giành vé đi tiếp", {"Việt Nam": PLACE}),
        ("Camera ghi lại vụ việc. Văn phòng đóng cửa.", {}),
        ("Quốc hội sẽ tập trung giám sát vấn đề này", {"Quốc hội": ORGANISATION}),
        ("Lửa bùng lên tại Lung Tak Court, khu nhà ở xã hội.", {"Lung Tak Court": PLACE}),
        ("Cháy chung cư Hong Kong khiến nhiều người chết", {"Hong Kong": PLACE}),
        ("Mở lại đèo Prenn Đà Lạt sau 3 ngày", {"Prenn Đà Lạt": PLACE}),
        ("Kẹt xe trên đại lộ Võ Văn Kiệt", {"đại lộ Võ Văn Kiệt": PLACE}),
        ("Ông Zelic trượt Nobel Hòa bình", {"Zelic": PERSON}),
        ("Góp ý văn kiện Đại hội Đảng XIV", {}),
        ("Đại hội Đảng bộ tỉnh Cà Mau khai mạc", {"Đảng bộ tỉnh Cà Mau": ORGANISATION}),
        ("PV Thanh Niên có mặt ở đó.", {"Thanh Niên": ORGANISATION}),
        ("Vợ Trần Văn Bưởi đứng tên 41 căn nhà", {"Trần Văn Bưởi": PERSON}),
        ("Hàng mới của Saigon Co.op", {"Saigon Co.op": ORGANISATION}),
    ],
)
def test_names_are_found_whole_and_once(text, wanted):
    assert names(text) == wanted


@pytest.mark.parametrize(
    ("text", "tagged", "wanted"),
    [
        ("Media Day", ORGANISATION, OTHER),
        ("Air", ORGANISATION, OTHER),
        ("J.D", PERSON, OTHER),
        ("Hòa bình", PLACE, OTHER),
        ("Hòa Bình", PLACE, PLACE),
        ("Lung Tak Court", PERSON, PLACE),
        ("Mina Park", PERSON, PERSON),
        ("Norwich City", ORGANISATION, ORGANISATION),
        ("Lê Thái Bình", ORGANISATION, PERSON),
        ("Đoàn Thanh Niên", ORGANISATION, ORGANISATION),
        ("Kim Long Motor", ORGANISATION, ORGANISATION),
    ],
)
def test_a_names_own_words_overrule_the_tagger(text, tagged, wanted):
    assert mending.kind_of(text, tagged) == wanted


def test_only_waters_and_islands_are_named_after_countries():
    texts = ["căn cứ Mỹ", "vịnh Thái Lan", "sân bay Đà Nẵng"]
    assert [mending.head_syllables(text, PLACE) for text in texts] == [2, 0, 0]


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("Nicolás Zelic", "Nicolas Zelic", True),
        ("Lê Văn Hùng", "Lê Văn Hưng", False),
        ("Công an TP.Hà Nội", "Công an Hà Nội", True),
        ("Công an TPHCM", "Công an Thành phố Hồ Chí Minh", True),
        ("Trường ĐH Luật", "Đại học Luật", True),
        ("Tập đoàn Hòa Phát", "Hoà Phát", True),
        ("CLB Hà Nội", "Hà Nội", False),
        ("CLB Công an Hà Nội", "Công an Hà Nội", False),
        ("Ngân hàng An Bình", "Công ty An Bình", False),
    ],
)
def test_spellings_share_a_key(one, other, same):
    assert (form_of(one).key == form_of(other).key) == same


@pytest.mark.parametrize(
    ("short", "full", "kind", "joined"),
    [
        ("Bưởi", "Trần Văn Bưởi", PERSON, True),
        ("Trần Văn", "Trần Văn Bưởi", PERSON, False),
        ("Lê Văn Bưởi", "Trần Văn Bưởi", PERSON, False),
        ("Bộ GD-ĐT", "Bộ Giáo dục và Đào tạo", ORGANISATION, True),
        ("Chính phủ", "Thanh tra Chính phủ", ORGANISATION, False),
        ("Đại học Y Dược", "Bệnh viện Đại học Y Dược", ORGANISATION, False),
        ("Đà Nẵng", "sân bay Đà Nẵng", PLACE, False),
    ],
)
def test_an_article_shortens_its_own_names(short, full, kind, joined):
    found = fullest([Spelling(short, kind), Spelling(full, kind)])
    assert [name.text for name in found] == [full if joined else short, full]


@pytest.mark.parametrize(
    ("places", "bodies", "wanted"),
    [
        (["Bình Dương", "Nha Trang"], [], ["Khánh Hòa", "TP HCM"]),
        (["sân bay Nội Bài"], ["Công an tỉnh Hà Giang"], ["Hà Nội", "Tuyên Quang"]),
        (["Phan Rí Cửa"], [], ["Lâm Đồng"]),
        (["Tân Thành"], [], []),  # a commune in many provinces
        (["Châu Thành", "Tây Ninh"], [], ["Tây Ninh"]),
        (["đường Điện Biên Phủ", "Thái Bình Dương"], ["Tập đoàn Hòa Bình"], []),
        (["Hà Nam", "Trung Quốc"], [], []),
        (["Sơn Đông"], [], []),
        (["Hòa bình"], [], []),  # peace, as in the prize
        (["Hòa Bình"], [], ["Phú Thọ"]),
    ],
)
def test_places_lead_to_todays_provinces(places, bodies, wanted):
    found = [Spelling(text, PLACE) for text in places]
    found += [Spelling(text, ORGANISATION) for text in bodies]
    assert provinces.named(provinces_of(found)) == wanted


def test_the_register_has_every_province():
    everywhere = np.bitwise_or.reduce(list(provinces.register().communes.values()))
    assert len(provinces.named(int(everywhere))) == 34
    assert [provinces.find(text) for text in ("tỉnh Kon Tum", "tp.hcm", "Lào")] == [
        "Quảng Ngãi",
        "TP HCM",
        None,
    ]


def test_viterbi_agrees_with_trying_every_path():
    chance = np.random.default_rng(0)
    model = untrained(20)
    model.weights[:, 1:] = chance.normal(size=(20, crf.LABELS - 1))
    model.moves[:] += chance.normal(size=model.moves.shape)
    features, joints = chance.integers(20, size=(3, 5), dtype=np.int32), np.arange(5, dtype=np.int8)
    chain = crf.Chain(features, joints, np.arange(5) == 4)

    def score(path):
        steps = enumerate(zip((0, *path), path, strict=False))
        return sum(
            model.weights[features[:, n], b].sum() + model.moves[n, a, b] for n, (a, b) in steps
        )

    best = max(product(*[range(crf.LABELS)] * 4, [0]), key=score)
    assert crf.best_labels(model, chain).tolist() == list(best)


WORDS = [
    ",",
    *listed("ông, Bộ, Y tế, Hà, Nội, TP., HCM, (, ), -, &, ., ', Zelic, AI, 17, İ, 😀, _, #"),
]
TEXT = st.lists(st.sampled_from(WORDS), max_size=30).map(" ".join) | st.text(max_size=20)


@given(st.lists(TEXT, min_size=1, max_size=3))
def test_any_text_gives_ordered_mentions_that_do_not_depend_on_other_articles(texts):
    found = read(*texts)
    last = slice(*found.offsets[-2:])
    assert found.written[last] == read(texts[-1]).written
    assert (found.start < found.end).all()
    assert (found.end[last][:-1] <= found.start[last][1:]).all()
    assert all(letters(name.text) for name in found.written)
