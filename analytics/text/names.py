"""Tells names apart in a run of capitalised syllables, and finds the shorter names within."""

import re
from collections.abc import Sequence
from itertools import combinations

from analytics.text.keyword_keys import keyword_key, letters, listed_keys
from analytics.text.pieces import Belief, Shape, shape
from analytics.text.places import PLACES

LONGEST_RUN = 200  # a longer one is a pasted table, and splitting it would exhaust the stack
LONGEST_NAME = 7
LONGEST_PLACE = 4

HONORIFICS = listed_keys("ông, bà, anh, chị, cô, chú, bác, cụ, em, bé, cháu, thầy, cậu")
SURNAMES = listed_keys("""
    Nguyễn, Trần, Lê, Phạm, Huỳnh, Phan, Vũ, Võ, Đặng, Bùi, Đỗ, Ngô, Trịnh, Đinh, Đoàn, Trương, Tô,
    Lương, Hoàng, Dương, Đào, Hồ
""")
# Surnames that also begin many places' names, and so need two more syllables after them.
_DOUBTFUL_SURNAMES = listed_keys(
    "Mai, Lý, Hà, Cao, Lâm, Lưu, Thái, Tạ, Châu, Chu, Vương, Phùng, Thích"
)
ROLES = listed_keys("""
    chủ tịch, phó chủ tịch, bí thư, tổng bí thư, thủ tướng, phó thủ tướng, tổng thống, bộ trưởng,
    thứ trưởng, ngoại trưởng, giám đốc, tổng giám đốc, phó giám đốc, trưởng, phó, cục trưởng,
    viện trưởng, hiệu trưởng, đại sứ, ủy viên, thống đốc, đại tá, thượng tá, trung tướng,
    thiếu tướng, đại tướng, tiến sĩ, giáo sư, bác sĩ, tỷ phú, tổng thư ký, chánh, hoa hậu, á hậu
""")
OFFICES = listed_keys(
    "bộ, sở, cục, ban, viện, tổng, hội, phòng, trường, báo, đài, ủy ban, hội đồng"
)
# Capitalised, but no part of the name beside them.
TITLES = listed_keys("""
    TS, GS, PGS, ThS, BS, BSCK, CKI, CKII, CK1, CK2, NSND, NSƯT, HLV, MC, DJ, CEO, PV, TP, TX, Mr,
    Mrs, Ms, Dr, UBND, HĐND, TAND, VKSND, CSGT, CSĐT, CLB, ĐT, VĐV, CĐV, LĐBĐ, TNHH, CP, CTCP, MTV,
    HĐQT, THPT, CĐ, THCS, ĐH, BV, KCN, HCV, HCB, HCĐ, HC, USD, VND, Phó, Ông, Bộ, Sở, Cục,
    VCK, ĐKVĐ, SVĐ, GĐKT
""")
# Nouns that belong to the name after them: "bão Bualoi", "đèo Khánh Lê", "Bộ Y tế".
NAME_HEADS = listed_keys("""
    bão, đèo, sông, núi, cầu, hồ, đảo, quần đảo, bán đảo, vịnh, biển, eo biển, miền, châu, chùa,
    đền, chợ, hầm, cảng, ga, kênh, sân bay, cửa khẩu, thủy điện, nhiệt điện, bệnh viện, đại học,
    học viện, bảo tàng, đại hội, khóa, giải, tuyển, đội tuyển, dải, phương, tiếng, vitamin, cúm,
    tết, điện, virus
""")
# Nouns before a title in quotes.
WORKS = listed_keys("""
    phim, ca khúc, bài hát, bài thơ, vở, kịch, chương trình, show, album, sách, cuốn, tác phẩm,
    chiến dịch, concert, tiểu thuyết, truyện, series, triển lãm
""")
# Nouns that a number names: "bão số 10", "quốc lộ 1".
NUMBERED = listed_keys("""
    bão, metro, quốc lộ, tỉnh lộ, vành đai, nghị định, nghị quyết, thông tư, chỉ thị, lớp, quận,
    quân khu, đại hội, khóa
""")
# A number before one of these counts it, and is no part of the name before.
COUNTED = listed_keys("""
    tuổi, năm, tháng, tuần, ngày, đêm, giờ, phút, giây, lần, người, trăm, nghìn, ngàn, triệu, tỷ,
    đồng, USD, km, m, kg, ha, tấn, điểm, bàn, trận, ca, chiếc, con, tầng, chỗ, suất, vụ, xe, bậc,
    mùa, lượt, căn, hộ, trường hợp, bệnh nhân, đối tượng, học sinh, cổ phiếu, độ, inch, sao, lít
""")
ONE_SYLLABLE_NAMES = PLACES | listed_keys("Tết, Đảng, Việt")

_ROMAN = re.compile(r"[IVX]+")


def split(run: Sequence[str]) -> list[Sequence[str]]:
    """Splits a run into names: "UBND Hà Nội Trần Văn An" is a title, a place and a person."""
    for at in range(1, len(run) if len(run) <= LONGEST_RUN else 0):
        if _ends_a_name(run[:at], run[at:]):
            return [run[:at], *split(run[at:])]
    return [run] if len(run) <= LONGEST_NAME else [[piece] for piece in run]


def _ends_a_name(before: Sequence[str], after: Sequence[str]) -> bool:
    if len(before) > LONGEST_NAME:
        return False
    last, following = letters(before[-1]), letters(after[0])
    if last == "tp" and following == "hcm":
        return False
    if last in TITLES or (following in TITLES and shape(after[0]) == Shape.ACRONYM):
        return True
    if len(before) == len(last) == 1 and shape(after[0]) == Shape.ACRONYM:  # "bảng A ASEAN Cup"
        return True
    if following in TITLES and len(after) == 1:
        return True
    if len(before) == 1 and last in NAME_HEADS and shape(after[0]) == Shape.FOREIGN:
        return True
    if following in SURNAMES and is_person(after) and len(after) >= 3 and not is_person(before):
        return len(before) > 1 or shape(before[0]) != Shape.CAPITAL
    if shape(after[0]) == Shape.NUMBER:  # not "TP HCM 2026", nor the "Á 2026" of "châu Á 2026"
        return _is_place(before) or (len(after[0]) == 4 and not stands_alone(before))
    if not _is_place(before):
        return False
    if any(_is_place([*before, *after[:more]]) for more in range(1, LONGEST_PLACE)):
        return False
    if shape(after[0]) == Shape.FOREIGN:
        return len(after) > 1 or len(before) == 1
    # Two syllables after "Mỹ" or "Đức" may still be one Vietnamese name; after "Hà Nội", not.
    return len(after) > 1 and (len(before) > 1 or shape(before[0]) != Shape.CAPITAL)


def _is_place(run: Sequence[str]) -> bool:
    return keyword_key(" ".join(run)) in PLACES


def is_person(run: Sequence[str]) -> bool:
    vietnamese = all(shape(piece) == Shape.CAPITAL for piece in run)
    first = letters(run[0])
    surname = first in SURNAMES or (first in _DOUBTFUL_SURNAMES and len(run) >= 3)
    return vietnamese and surname and len(run) <= 4


def stands_alone(name: Sequence[str]) -> bool:
    """Whether a name identifies anything. A lone given name, letter, title or numeral does not."""
    if len(name) > 1:
        return True
    piece = name[0]
    if shape(piece) == Shape.CAPITAL:
        return keyword_key(piece) in ONE_SYLLABLE_NAMES
    bare = len(piece) < 2 or shape(piece) == Shape.NUMBER or _ROMAN.fullmatch(piece)
    return not bare and letters(piece) not in TITLES


def parts(name: Sequence[str]) -> list[tuple[Sequence[str], Belief]]:
    """Each shorter name that this one may contain."""
    spans = combinations(range(len(name) + 1), 2)
    return [
        (name[start:end], _belief(name, start, end))
        for start, end in spans
        if end - start < len(name)
        and shape(name[start]) != Shape.NUMBER
        and (end - start > 1 or shape(name[start]) != Shape.CAPITAL)
        and stands_alone(name[start:end])
    ]


def _belief(name: Sequence[str], start: int, end: int) -> Belief:
    part = name[start:end]
    numbered = start == 0 and any(map(str.isdigit, "".join(name[end - 1 : end + 1])))
    if (
        numbered
        or list(part) == ["AI"]
        or (_is_place(part) and (len(name) > 3 or not is_person(name)))
    ):
        return Belief.SURE
    if all(shape(piece) == Shape.CAPITAL for piece in part):
        return Belief.IN_ARTICLE  # "Văn Minh" is a man's name here and "civilisation" elsewhere
    surname = len(part) == 1 and end == len(name) and shape(part[0]) == Shape.FOREIGN
    after_foreign = name[start - 1].isascii() and not any(map(str.isdigit, "".join(name)))
    return Belief.LIKELY if surname and after_foreign else Belief.POSSIBLE
