"""The words that the name of an event is made of."""

from analytics.text.keyword_keys import listed

# What kind of event it is.
EVENT_WORDS = frozenset(
    listed("""
    bão, siêu bão, áp thấp, áp thấp nhiệt đới, lũ, lũ lụt, mưa lũ, lũ quét, ngập, ngập lụt, sạt lở,
    động đất, sóng thần, lốc xoáy, hạn hán, nắng nóng, triều cường, ô nhiễm, dịch, virus, ngộ độc,
    cháy, hỏa hoạn, nổ, sập, lật, chìm, rơi, vỡ, tai nạn, sự cố, thảm án, thảm kịch, vụ, vụ án,
    cướp, trộm, ám sát, sát hại, xả súng, nổ súng, khủng bố, bắt, khởi tố, xét xử, bê bối, lừa đảo,
    chiến sự, chiến tranh, cuộc chiến, xung đột, giao tranh, tập kích, không kích, tập trận,
    ngừng bắn, đàm phán, căng thẳng, khủng hoảng, biểu tình, đảo chính, đình công, đóng cửa,
    bầu cử, đại hội, hội nghị, thượng đỉnh, kỳ họp, diễn đàn, thăm, từ chức, sa thải, qua đời,
    giải, cúp, cup, games, open, olympic, vòng loại, chung kết, marathon, lễ, lễ hội, tết, kỷ niệm,
    diễu binh, duyệt binh, triển lãm, hội chợ, liên hoan, concert, phim, cuộc thi, kỳ thi, sứ mệnh,
    ra mắt, khai giảng, đám cưới
    """)
)
# These may stand inside a name, and add nothing to it.
JOINING_WORDS = frozenset(["ở", "tại", "của", "và", "-", "–", "ông", "bà"])
