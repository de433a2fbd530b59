import numpy as np
import pytest

from analytics.methods.news.repeats import NEW, Telling, repeated

LEAD = "Đám cháy bùng lên trong đêm tại chợ Bến Sứ, thiêu rụi dãy ki-ốt bán vải."
FIRE = Telling("Cháy chợ Bến Sứ, 3 người chết", LEAD, day=9, source=1, story=1, tone=-1)


def after(earlier, *arrivals):
    return repeated(earlier, np.ones(len(earlier), bool), arrivals)


@pytest.mark.parametrize(
    ("changes", "repeats"),
    [
        ({"title": "Ba người tử vong trong vụ cháy chợ Bến Sứ"}, 0),
        ({"story": 2}, 0),
        ({"title": "Cháy chợ Bến Sứ, 5 người chết"}, NEW),
        ({"tone": 1}, NEW),
        ({"title": "Khởi tố trưởng ban quản lý", "lead": "Ông Tư bị bắt vì nhận hối lộ."}, NEW),
        ({"title": "", "lead": ""}, NEW),
    ],
)
def test_what_repeats_a_report(changes, repeats):
    assert after([FIRE], FIRE._replace(source=2, **changes)) == [repeats]


def test_only_what_was_told_can_be_repeated():
    assert repeated([FIRE], np.zeros(1, bool), [FIRE, FIRE]) == [NEW, 1]


def test_a_running_events_name_does_not_swallow_its_next_step():
    def telling(title, lead, source=1):
        return FIRE._replace(title=f"{title} vụ cháy chung cư Mây Ngàn", lead=lead, source=source)

    steps = [
        telling("Dập tắt lửa", "Hai trăm lính cứu hỏa làm việc suốt đêm."),
        telling("Tìm người mất tích", "Chó nghiệp vụ được đưa tới tầng hầm."),
        telling("Quyên góp sau", "Hàng xóm mang chăn màn và gạo đến trường học."),
        telling("Tưởng niệm nạn nhân", "Thành phố treo cờ rủ trong ba ngày."),
        telling("Họp báo về", "Sở Xây dựng hứa kiểm tra mọi tòa nhà cũ."),
        telling("Bồi thường sau", "Hãng bảo hiểm tạm ứng cho từng hộ."),
    ]
    arrest = telling("Bắt nhà thầu", "Giám đốc bị nghi dùng vật liệu kém chất lượng.", source=2)
    assert after(steps[:1], arrest) == [0]
    assert after(steps, arrest, arrest._replace(source=3)) == [NEW, len(steps)]


def test_what_is_always_said_of_the_subject_makes_no_repeat():
    def telling(deed, day, source):
        return Telling(deed, "Tỷ phú Lâm Văn Kiều, chủ tịch Mây Ngàn", day, source, source, 0)

    usual = [telling(f"tin {n}", 0, 1) for n in range(20)]
    today = telling("Mua đội bóng", 9, 2), telling("Xây cáp treo", 9, 3)
    assert after([], *today) == [NEW, 0]
    assert after(usual, *today)[1] != len(usual)
