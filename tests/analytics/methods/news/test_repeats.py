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
    def telling(step):
        name = "vụ cháy chung cư Mây Ngàn"
        return FIRE._replace(title=f"{step} {name}", lead=f"{step}, theo tin về {name}.")

    steps = ["Dập tắt lửa", "Tìm người mất tích", "Quyên góp cứu trợ", "Tưởng niệm", "Họp báo"]
    arrest = telling("Bắt giám đốc nhà thầu")._replace(source=2)
    assert after([*map(telling, steps)], arrest, arrest._replace(source=3)) == [NEW, len(steps)]


def test_what_is_always_said_of_the_subject_makes_no_repeat():
    def telling(deed, day, source):
        return Telling(deed, "Tỷ phú Lâm Văn Kiều, chủ tịch Mây Ngàn", day, source, source, 0)

    usual = [telling(f"tin {n}", 0, 1) for n in range(20)]
    today = telling("Mua đội bóng", 9, 2), telling("Xây cáp treo", 9, 3)
    assert after([], *today) == [NEW, 0]
    assert after(usual, *today)[1] != len(usual)
