"""The words that the name of an event is made of."""

import re

from analytics.text.keyword_keys import listed

# Kinds of event. A name may begin with one, whatever stood before it: "Bão Kalmaegi".
KINDS = frozenset(
    listed("""
    bão, siêu bão, áp thấp, áp thấp nhiệt đới, lũ, lũ lụt, mưa lũ, lũ quét, ngập, ngập lụt, sạt lở,
    động đất, sóng thần, lốc xoáy, hạn hán, nắng nóng, triều cường, ô nhiễm, dịch, virus, ngộ độc,
    cháy, hỏa hoạn, tai nạn, sự cố, thảm án, thảm kịch, vụ, vụ án, xả súng, nổ súng, xét xử, bê bối,
    chiến sự, chiến tranh, cuộc chiến, xung đột, giao tranh, căng thẳng, khủng hoảng,
    biểu tình, đảo chính, bầu cử, đại hội, hội nghị, kỳ họp, diễn đàn, giải, cúp, olympic,
    vòng loại, lễ, lễ hội, tết, kỷ niệm, diễu binh, duyệt binh, triển lãm, hội chợ, liên hoan,
    concert, phim, cuộc thi, kỳ thi, sứ mệnh, đám cưới,
    chuyến thăm, án mạng, thảm sát, rét đậm, luật, nghị định, hiệp ước, hồ sơ, lệnh,
    phán quyết, nguyệt thực, nhật thực, thượng đỉnh, đại nhạc hội, dự luật
    """)
)
# Kinds that have an official name, which need not say who took part.
FIXTURES = frozenset(listed("giải, cúp, vòng loại, hội nghị, diễn đàn, đại hội, kỳ thi"))
# What happened, which needs its subject: "Chính phủ Mỹ đóng cửa".
ACTS = frozenset(
    listed("""
    nổ, sập, lật, chìm, vỡ, cướp, ám sát, sát hại, bắt, khởi tố, tập kích, không kích, tập trận,
    ngừng bắn, đàm phán, đình công, đóng cửa, thăm, từ chức, sa thải, qua đời
    """)
)
# These end a name only after "bị".
NEED_AN_OBJECT = frozenset(
    listed("ám sát, sát hại, bắt, khởi tố, tập kích, không kích, thăm, chuyến thăm, sa thải")
)
# These begin no name, since it would not say who did it.
NEED_A_SUBJECT = frozenset(
    listed("""
    sát hại, tập kích, không kích, thăm, sa thải, đấu, gặp, thắng, thua, giành, vô địch, dự,
    tham dự, đón, nhận, bầu, viếng, ăn
    """)
)
# One step of an event, which would not fit the others.
STEPS = frozenset(listed("chung kết, bán kết, tứ kết, khai mạc, bế mạc, ra quân, highlight"))
# The last word of a tournament's name.
CONTESTS = frozenset(["cup", "games", "open", "marathon", "masters", "finals"])
# What is said of its qualifiers.
QUALIFYING = re.compile(r"vòng loại|play[ -]*off|vé (?:dự|vớt)")
# These may stand inside a name, and add nothing to it.
JOINING_WORDS = frozenset(["ở", "tại", "của", "và", "-", "–", "bị", "với", "trên", "về", "cho"])
# These are left out of a name, which must hold before the event and after it.
PASSING_WORDS = frozenset(["sắp", "sẽ", "đã", "đang", "vừa", "chính thức", "ông", "bà"])
