"""Reports count what a press officer would count by hand."""

import numpy as np
import pytest

from analytics.findings.reports.report import report
from analytics.findings.reports.standing import Standing
from analytics.findings.search.matching import Search, parse
from analytics.methods import rows
from analytics.methods.news.affairs import Pieces, affairs
from analytics.models import ToneCorrection
from analytics.store.scope import Scope
from analytics.text.roles import is_bystander
from common import clock
from crawler.models import Article, CollectedDay
from tests.press_desk import PressDesk, zenair
from tests.story_desk import day

MARCH = Scope.of_days(day(0), day(30))


def on(text, *rivals, scope=MARCH, excluded=()):
    return report(scope, Search(parse(text)), [Search(parse(one)) for one in rivals], excluded)


def figures(tally):
    return tally.in_headline, tally.in_passing, tally.earned, tally.bad, tally.articles


def test_counts_by_place_outlet_period_and_rival_less_the_excluded(db):
    ids = zenair()
    found = on("zenair", '"Bolt Air"', excluded=[ids["first"], ids["elsewhere"]])
    assert (figures(found.now), figures(found.before)) == ((2, 1, 2, 1, 5), (1, 0, 1, 0, 2))
    assert [(o.name, figures(o.now), o.before.mentions) for o in found.outlets] == [
        ("alpha", (1, 1, 1, 0, 3), 1),
        ("beta", (1, 0, 1, 1, 2), 0),
    ]
    assert [(v.name, v.now.earned) for v in found.voices] == [("zenair", 2), ("Bolt Air", 1)]
    assert found.mention_ids == [ids[name] for name in ("advert", "aside", "last")]
    assert found.excluded_ids == [ids["first"]]
    assert [i.first_day.day for i in found.intervals if i.tally.mentions] == [3, 6, 31]
    assert [affair.ids for affair in found.worst] == [[ids["last"]]]

    assert found.is_comparable
    CollectedDay.objects.filter(day__lt=day(-20), source__name="beta").delete()
    assert not on("zenair").is_comparable
    CollectedDay.objects.filter(day__lt=day(-20)).delete()
    assert not on("zenair").is_comparable


def test_an_exclusion_that_is_not_listed_changes_no_count(db):
    found = on("zenair", '"Bolt Air"', excluded=[zenair()["rival"]])
    assert (found.excluded_ids, found.voices[1].now.mentions) == ([], 1)


@pytest.mark.parametrize(
    ("text", "is_anothers"),
    [
        ("Bắt nhóm giả mạo nhân viên Zenair", True),
        ("Kẻ mạo danh tiếp viên, dụ khách cài ứng dụng Zenair", True),
        ("Zenair bị mạo danh", True),
        ("Zenair cảnh báo chiêu lừa mới", True),
        ("Ông Zenair chia buồn sau động đất", True),
        ("Theo Zenair, bão làm 5 người chết", True),
        ("Đội nhà thua đậm Zenair", True),
        ("Rao vé giả trên ứng dụng Zenair, lừa 2 tỷ", True),
        ("Zenair giả mạo hồ sơ bảo dưỡng", False),
        ("Giả mạo hồ sơ, giám đốc Zenair lĩnh án", False),
        ("Nhân viên mạo danh khách, Zenair bị phạt", False),
        ("Zenair bắt đầu sa thải", False),
        ("Zenair tốn 5 tỷ vì sự cố", False),
        ("Khách kiệt sức trên Zenair", False),
    ],
)
def test_the_wording_tells_when_the_trouble_is_someone_elses(text, is_anothers):
    assert is_bystander(text, parse("Zenair").phrases) == is_anothers


def test_the_worst_news_is_the_subjects_own_and_more_than_one_passing_mention(db):
    desk = PressDesk()
    fraud = desk.write("Bắt nhóm mạo danh Zenair", "bad")
    desk.write("Chợ đỏ lửa", "bad", on=9, lead="Trong số các mã giảm có Zenair")
    desk.analyse()
    found = on("Zenair")
    assert found.mentions([fraud])[0].standing == Standing.UNRATED
    assert (found.now.bad, found.worst) == (1, [])
    ToneCorrection(article_id=fraud, tone=-1, made=clock.now()).save()
    assert [affair.ids for affair in on("Zenair").worst] == [[fraud]]


def test_each_mention_stands_as_it_does_for_the_subject(db):
    desk = PressDesk()
    body, corrected = desk.write("Bão lớn", "bad"), desk.write("Zenair hủy chuyến bay thử")
    wanted = {
        body: Standing.UNRATED,
        corrected: Standing.NEUTRAL,
        desk.write("Zenair bất ngờ rút khỏi dự án sân bay"): Standing.BAD,
        desk.write("Đối thủ của Zenair nói sẽ không rút khỏi dự án"): Standing.NEUTRAL,
        desk.write("Zenair hỗ trợ nạn nhân bão lũ", "bad"): Standing.GOOD,
        desk.write(
            "Chứng khoán lao dốc", "bad", lead="Chỉ số giảm dù Zenair tăng"
        ): Standing.UNRATED,
        desk.write("Chứng khoán đỏ lửa", "bad", lead="Cổ phiếu Zenair giảm sàn"): Standing.BAD,
        desk.write("Zenair bị kiện", "bad", promotion=True): Standing.BAD,
        desk.write("Zenair ưu đãi lớn", "good", promotion=True): Standing.PROMOTION,
        desk.write("Điểm tin 17h: Zenair bị kiện | Giá xăng tăng", "bad"): Standing.DIGEST,
        desk.write("Đội A thua đau ở cúp Zenair", "bad"): Standing.TOURNAMENT,
        desk.write("Khai mạc Zenair Cup", "good"): Standing.TOURNAMENT,
        desk.write("Đội B vô địch", "good", lead="Họ thắng cúp Zenair"): Standing.TOURNAMENT,
        desk.write("Zenair nợ lương", "bad", lead="Hãng vẫn tài trợ cúp Zenair"): Standing.BAD,
    }
    Article.objects.filter(id=body).update(body="Zenair chở hàng cứu trợ.")
    ToneCorrection(article_id=corrected, tone=0, made=clock.now()).save()
    desk.analyse()
    found = on("Zenair")
    assert {one.id: one.standing for one in found.mentions(found.mention_ids)} == wanted
    assert (found.now.mentions, found.now.earned, found.now.rated) == (14, 9, 7)


def test_bad_news_is_never_under_a_good_headline_and_the_widest_leads(db):
    desk, lead = PressDesk(), "Tài sản của chủ tịch Zenair Lê Văn Bảy theo cổ phiếu ZEN 123 456"
    desk.background()
    good = [desk.write("Tài sản chủ tịch Zenair lập đỉnh", "good", lead=lead) for _ in range(3)]
    bad = [
        desk.write("Tài sản chủ tịch Zenair mất đỉnh", "bad", lead=lead, by=by, at=at)
        for by, at in [("gamma", None), ("beta", "10:00"), ("alpha", "09:00")]
    ]
    slight = desk.write("Zenair bị chê suất ăn", "bad", on=9)
    desk.analyse()
    assert desk.story(*good, *bad)
    found = on("Zenair")
    assert [affair.ids for affair in found.worst] == [bad, [slight]]
    assert [article.id for article in found.worst[0].spread] == bad[::-1]
    assert [(a.ids, a.standing) for a in found.stories if a.best.id in good] == [
        (good, Standing.GOOD)
    ]


@pytest.mark.parametrize(
    ("second", "joined"),
    [({}, True), ({"is_bad": False}, False), ({"day": 2}, False), ({"theme": 2}, False)],
)
def test_one_shared_keyword_joins_only_news_of_one_side_time_and_theme(second, joined):
    first = {"group": 1, "is_bad": True, "day": 0, "weight": 1.0, "theme": 1}
    second = {**first, "group": 2, "day": 1, **second}
    keywords = rows.from_lists([range(10), range(9, 19)])
    columns = {name: np.array([first[name], second[name]]) for name in first}
    numbers = affairs(Pieces(**columns, keywords=keywords), np.ones(19))
    assert (numbers[0] == numbers[1]) == joined


@pytest.mark.parametrize(
    ("subject", "own", "anothers"),
    [
        (
            "Zen",
            ["Biểu tình phản đối Tổng thống Zen", "Ông Zen bị điều tra"],
            ["Ông Zen: Tòa án đã sai", "Dầu tăng giá sau lời dọa của ông Zen"],
        ),
        ('"Bộ Zen"', ["Cựu vụ trưởng Bộ Zen hầu tòa"], ["Bộ Zen thu hồi sữa nhiễm độc"]),
        (
            "Zenair",
            ["Zenair xác nhận lộ dữ liệu", "Zenair thu hồi suất ăn nhiễm độc"],
            ["Bốc đầu xe rồi đăng lên Zenair", "Chủ kênh Zenair nổi tiếng bị khởi tố"],
        ),
    ],
)
def test_an_authority_or_a_channel_is_spared_the_trouble_of_others(db, subject, own, anothers):
    desk = PressDesk()
    ids = [desk.write(title, "bad") for title in own + anothers]
    desk.analyse()
    found = {mention.title: mention.standing for mention in on(subject).mentions(ids)}
    assert found == dict.fromkeys(own, Standing.BAD) | dict.fromkeys(anothers, Standing.UNRATED)
