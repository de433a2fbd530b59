import numpy as np
import pytest

from analytics.methods.categories.features import segmented
from analytics.methods.tone import cues
from analytics.methods.tone.judge import Judge, shipped
from analytics.methods.tone.scale import BAD, GOOD, NEUTRAL

CRASH = "Xe khách lao xuống vực, ba người tử vong", "Vụ tai nạn xảy ra lúc rạng sáng."
MEDAL = "Đội Ban Mai giành huy chương vàng", "Đội vô địch sau chiến thắng thuyết phục."
PLAN = "Đề xuất sửa quy định về đăng ký xe", "Dự thảo đang được lấy ý kiến."
OFFER = "Sao Bank tung ưu đãi hấp dẫn", "Khách hàng mở thẻ có cơ hội nhận quà tặng giá trị."


def read(*articles):
    texts = segmented([(title, lead, "") for title, lead in articles])
    titles = segmented([(title, "", "") for title, _ in articles])
    return cues.read(texts, titles.numbers.lengths()), texts.words


def test_plain_cases():
    guesses = shipped().guess(read(CRASH, MEDAL, PLAN, OFFER)[0])
    assert guesses.tone[:3].tolist() == [BAD, GOOD, NEUTRAL]
    assert guesses.promotion.tolist() == [False, False, False, True]
    assert guesses.badness[0] > 0.9 > 0.1 > guesses.badness[1]


def test_a_text_is_judged_alike_whatever_stands_beside_it():
    together = shipped().scores(read(CRASH, ("", ""), MEDAL, ("", "Chỉ có sa-pô."))[0])
    assert together[2] == pytest.approx(shipped().scores(read(MEDAL)[0])[0], abs=1e-5)


@pytest.mark.parametrize("title", ["", "…", "Lorem ipsum dolor", "2025"])
def test_a_text_that_says_nothing_is_neutral(title):
    found, words = read((title, ""))
    guesses = shipped().guess(found)
    assert (guesses.tone[0], guesses.promotion[0]) == (NEUTRAL, False)
    assert not np.any(shipped().deciding_words(found, guesses, words))


def test_the_deciding_words_are_the_texts_own():
    found, words = read(CRASH, PLAN, OFFER)
    tone, promotion = (
        [{words[number - 1] for number in row if number} for row in each]
        for each in shipped().deciding_words(found, shipped().guess(found), words)
    )
    assert "tử vong" in tone[0]
    assert "ưu đãi" in promotion[2]
    assert tone[1] == promotion[0] == promotion[1] == set()


def test_what_may_as_well_be_bad_as_good_is_neutral():
    torn = Judge(np.array([1], np.uint32), np.ones(1), np.zeros((1, 4)), np.array([3.1, 0, 3, 0]))
    assert torn.guess(read(PLAN)[0]).tone.tolist() == [NEUTRAL]


def test_a_correction_reaches_a_like_text_and_no_other():
    told = "Hãng Zentrix rút khỏi dự án cảng Mây Trắng", "Zentrix vừa gửi văn bản xin rút."
    alike = "Zentrix xin rút khỏi dự án cảng Mây Trắng", "Hãng Zentrix đã gửi văn bản xin rút."
    every = read(told, alike, MEDAL, PLAN)[0]
    before = shipped().guess(every)
    after = shipped().taught(read(told)[0], [GOOD], [True]).guess(every)
    assert before.tone.tolist() == [BAD, BAD, GOOD, NEUTRAL]
    assert after.tone[[0, 2, 3]].tolist() == [GOOD, GOOD, NEUTRAL]
    assert after.tone[1] != BAD
    assert after.promotion[[0, 2, 3]].tolist() == [True, False, False]


def test_a_much_praised_name_does_not_soften_bad_news():
    titles = [(f"Lợi nhuận {name} giảm mạnh", "") for name in ("Vingroup", "Viettel", "Zentrix")]
    guesses = shipped().guess(read(*titles)[0])
    assert guesses.tone.tolist() == [BAD] * 3
    assert np.ptp(guesses.badness) < 0.01
