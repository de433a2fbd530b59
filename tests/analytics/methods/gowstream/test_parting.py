import numpy as np
import pytest

from analytics.methods.gowstream import parting
from analytics.methods.gowstream.clustering import Window, assign
from analytics.methods.gowstream.features import segment_articles
from analytics.methods.gowstream.parting import WEIGHTS, Reports, evidence, part
from analytics.methods.gowstream.settings import NEWS
from analytics.methods.gowstream.vectors import features_of, tf_idf

OTHER_NEWS = [f"x{n} y{n} z{n}" for n in range(200)]


def described(titles):
    return segment_articles([(title, "", "") for title in titles])


def reports(titles, times=0, outlets=None):
    alone = np.arange(len(titles))
    features = features_of(described(titles), alone, NEWS)
    vectors = tf_idf(features, alone, 0, NEWS)
    outlets = alone if outlets is None else np.array(outlets)
    return Reports(vectors, features.is_name, features.marks, alone * 0.0 + times, outlets)


def told(*titles, **options):
    row = evidence(reports(titles, **options), np.array([0]), np.array([1]))[0]
    return dict(zip(WEIGHTS, row, strict=True))


def stories(*titles):
    size = len(titles) + len(OTHER_NEWS)
    texts, outlets = described([*titles, *OTHER_NEWS]), np.arange(size) % 3
    window = Window(texts, np.zeros(size, int), np.zeros(size), outlets=outlets)
    found = assign(window).labels[: len(titles)].tolist()
    return [found.index(story) for story in found]


@pytest.mark.parametrize(
    ("one", "other", "differ"),
    [
        ("Cháy kho ở Nghệ An", "Cháy kho ở Cà Mau", True),
        ("Cháy kho ở Nghệ An", "Cháy kho ở Cà Mau và Nghệ An", False),
        ("Cháy kho ở Nghệ An", "Cháy kho ở miền núi", False),
        ("Động đất ở Chile", "Động đất ở Peru", True),
        ("Cháy lớn ở Hồng Kông", "Cháy lớn ở Hong Kong", False),
        ("Cháy lớn ở TP.HCM", "Cháy lớn ở Sài Gòn", False),
        ("Sạt lở trên đèo Mây Trắng ở Lào Cai", "Sạt lở trên đèo Gió Ngàn ở Lào Cai", True),
        ("Sạt lở trên đèo Mây Trắng", "Sạt lở ở xã Gió Ngàn", False),
    ],
)
def test_places_differ_only_if_both_name_one_of_a_kind(one, other, differ):
    assert told(one, other)["different places"] == differ


def test_a_shared_figure_counts_but_not_a_year_a_date_or_a_digit():
    assert told("Thu 143 kg ngày 2/9 năm 2026, bắt 3 người", "3 người, 143 kg, 2/9, 2026")[
        "shared figures"
    ] == pytest.approx(1)


@pytest.mark.parametrize(("outlets", "same"), [([1, 1, 2], 1), ([1, 2, 2], 0), ([1, 1, 1], 0)])
def test_one_outlet_counts_against_a_pair_only_while_there_are_others(outlets, same):
    assert told("a b", "a b", "c", outlets=outlets)["same outlet"] == same


def test_like_events_in_two_places_are_two_stories():
    assert stories(
        "Sạt lở trên đèo Mây Trắng vùi lấp xe khách trong đêm mưa",
        "Sạt lở trên đèo Mây Trắng vùi lấp xe khách, cứu hộ tới nơi",
        "Sạt lở trên đèo Gió Ngàn vùi lấp lán trại trong đêm mưa",
        "Sạt lở trên đèo Gió Ngàn vùi lấp lán trại, cứu hộ tới nơi",
    ) == [0, 0, 2, 2]


def test_a_leaders_title_joins_nothing():
    leader = "Tổng Bí thư, Chủ tịch nước Trần An"
    engagements = ["thăm công nhân mỏ than dịp cuối năm", "tiếp đại sứ mới đến trình quốc thư"]
    assert stories(*(f"{leader} {what}" for what in engagements)) == [0, 1]


def parted(monkeypatch, chances, known=None, times=0, clash=False):
    """Parts one cluster, given the chance of each pair."""
    size = len(chances)

    def given(_, one, other):
        odds = np.array(chances)[one, other] / (1 - np.array(chances)[one, other])
        found = np.outer(np.log(odds) - parting.INTERCEPT, np.eye(len(WEIGHTS))[0])
        found[:, list(WEIGHTS).index("different places")] = clash
        return found

    monkeypatch.setitem(WEIGHTS, "log cosine", 1)
    monkeypatch.setitem(WEIGHTS, "different places", 0)
    monkeypatch.setattr(parting, "evidence", given)
    known = np.array(known or [0] * size)
    found = part(reports(["a"] * size, times), np.zeros(size, int), known, 0.85).tolist()
    return [found.index(group) for group in found]


def test_one_article_on_both_events_does_not_join_them(monkeypatch):
    chances = np.kron(np.eye(2), np.full((4, 4), 0.94)) + 0.01
    chances[3, 4:] = chances[4:, 3] = 0.01
    chances[3, 4] = chances[4, 3] = 0.9
    assert parted(monkeypatch, chances) == [0] * 4 + [4] * 4


@pytest.mark.parametrize(("known", "expected"), [([0] * 4, [0, 1, 2, 3]), ([5, 5, 6, 6], [0] * 4)])
def test_groups_join_on_less_than_single_texts_do(monkeypatch, known, expected):
    assert parted(monkeypatch, np.full((4, 4), 0.75), known) == expected


@pytest.mark.parametrize("apart", [{"times": np.array([0, 0, 1, 1])}, {"clash": True}])
def test_size_does_not_bridge_a_silence_or_different_places(monkeypatch, apart):
    assert parted(monkeypatch, np.full((4, 4), 0.75), [5, 5, 6, 6], **apart) == [0, 0, 2, 2]


def test_texts_that_were_one_story_stay_together(monkeypatch):
    assert parted(monkeypatch, np.full((3, 3), 0.01), [7, 0, 7]) == [0, 1, 0]


def test_the_work_on_a_cluster_grows_only_with_its_size():
    texts = np.arange(1000)
    one, other = parting._pairs(texts * 0, texts, texts * 1.0)
    assert set(one - other) == set(range(1, parting.NEIGHBOURS + 1))


@pytest.mark.parametrize(
    ("days", "outlets", "events"),
    [
        (0.1, [1, 2, 3], 1),
        (1, [1, 2, 3], 1),
        (3, [1, 2, 3], 2),
        (0.1, [1, 1, 3], 1),
        (1, [1, 1, 3], 2),
    ],
)
def test_a_like_report_is_the_next_round_if_it_is_late_or_its_outlet_returns(days, outlets, events):
    title = "Tay vợt Lê An thắng đối thủ mạnh và đi tiếp ở giải Lima {}"
    found = reports(
        [title.format("sau ba ván dài"), title.format("khi trời mưa to"), "x y"],
        [0, days, 0],
        outlets,
    )
    parted = part(found, np.array([0, 0, 1]), np.zeros(3, int), NEWS.least_chance)
    assert len(set(parted[:2])) == events
