import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.text.spelling import fold, normalise, place_tone


@pytest.mark.parametrize(
    "spellings",
    [
        ["hoà bình", "hòa bình", "Hòa Bình", "HOÀ BÌNH"],
        ["sức khoẻ", "sức khỏe"],
        ["Uỷ ban", "Ủy ban"],
        ["hoàn toàn", "hòan tòan"],
        ["tỷ phú", "tỉ phú"],
        ["kỹ sư", "kĩ sư"],
        ["công ty", "công ti"],
        ["quý giá", "quí giá", "qúy gía"],
        ["TP HCM", "TP.HCM", "TPHCM", "TP. HCM", "Tp.HCM"],
        ["TP.Đà Nẵng", "TP Đà Nẵng", "TP. Ðà Nẵng"],
        ["Quốc khánh 2/9", "Quốc khánh 2-9", "Quốc khánh 2.9", "Quốc khánh 02/09"],
        ["2/9/1945", "2.9.1945"],
        ["Đăk Lăk", "Đắk Lắk"],
        ["U23", "U.23", "U-23"],
        ["Bà Rịa - Vũng Tàu", "Bà Rịa-Vũng Tàu", "Bà Rịa – Vũng Tàu"],
        ["H'Hen", "H’Hen"],
        ["bão lũ", unicodedata.normalize("NFD", "bão lũ"), "b&atilde;o\u200b&nbsp; l&#361;"],
    ],
)
def test_spellings_of_one_thing_meet(spellings):
    assert len({fold(spelling) for spelling in spellings}) == 1


@pytest.mark.parametrize(
    "words",
    [
        ["bão", "báo", "bao", "bảo"],
        ["tay", "tai"],
        ["thúy", "thúi"],
        ["Ý", "í"],
        ["bắc", "băc"],
        ["2.500", "2/500", "2,5", "25"],
        ["đá", "dá"],
    ],
)
def test_different_words_stay_apart(words):
    assert len({fold(word) for word in words}) == len(words)


def test_normalising_keeps_case_lines_and_tone_placement():
    text = " AI  và\u00a0Ý&amp;amp;Anh\r\n\r\nhoà\ufeff hòa\0 R&D a&copy=1 "
    assert normalise(text) == "AI và Ý&Anh\nhoà hòa R&D a&copy=1"


@pytest.mark.parametrize(
    "syllable",
    ["quà", "giá", "gì", "gìn", "giường", "thuở", "khuỷu", "ngoài", "mùa", "nguyễn", "Pelé", "quý"],
)
def test_a_tone_with_one_right_place_stays_there(syllable):
    assert place_tone(syllable, on_glide=True) == place_tone(syllable, on_glide=False) == syllable


@given(st.lists(st.sampled_from(["hoà", "Tỷ", "TP", "HCM", "U", "23", "2", "9", *" .-/"])))
def test_a_key_is_its_own_key(parts):
    key = fold(" ".join(parts))
    assert fold(key) == key


@given(st.text(st.characters()))
def test_any_text_can_be_stored_after_normalising(text):
    assert b"\0" not in normalise(text).encode()
