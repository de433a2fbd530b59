"""Planted streams: one keyword is made to behave in a known way among steady ones."""

import numpy as np
import pytest

from analytics.methods import events, rising, rows
from analytics.methods.rising import BASELINE_DAYS, DAY, Stream

PLANTED = 1


def stream(planted, volume=lambda source, day: 100, seed=0):
    """`planted(source, day)` articles hold the keyword. Day 0 is the window."""
    random = np.random.default_rng(seed)
    keywords, sources, moments = [], [], []
    for day in range(-BASELINE_DAYS, 1):
        for source in (1, 2):
            for n in range(volume(source, day)):
                steady = set(random.integers(2, 200, 5).tolist())
                keywords.append([*steady, *[PLANTED] * (n < planted(source, day))])
                sources.append(source)
                moments.append(day * DAY + random.integers(DAY))
    return Stream(rows.from_lists(keywords), np.array(sources), np.array(moments))


def trending(stream):
    rises = rising.rises(stream.where(rising.with_history(stream)), DAY)
    return rises.keyword[rises.score >= events.THRESHOLD].tolist()


@pytest.mark.parametrize("seed", range(5))
def test_steady_news_has_no_trend(seed):
    assert trending(stream(lambda source, day: 3, seed=seed)) == []


def test_a_jump_rises_and_its_normal_is_the_old_level():
    planted = stream(lambda source, day: 20 if day == 0 else 2)
    rises = rising.rises(planted, DAY)
    assert trending(planted) == [PLANTED]
    assert (rises.articles[0], rises.normal[0]) == (40, pytest.approx(4, abs=0.2))


def test_a_weekly_rhythm_is_not_news():
    assert trending(stream(lambda source, day: 20 if day % 7 == 0 else 1)) == []
    assert trending(stream(lambda source, day: 20 if day == 0 else 1)) == [PLANTED]


def test_last_months_burst_does_not_hide_this_one():
    assert trending(
        stream(lambda source, day: 50 if -27 <= day <= -22 else 15 if day == 0 else 1)
    ) == [PLANTED]


def test_a_fading_burst_has_lost_its_momentum():
    fading = stream(lambda source, day: {-3: 60, -2: 60, -1: 30, 0: 10}.get(day, 0))
    rises = rising.rises(fading, DAY)
    assert (rises.keyword[0], rises.novelty[0]) == (PLANTED, 0)
    assert rises.momentum[0] == pytest.approx(10 / 50)


def specialist(source, day):
    return 60 if source == 2 else 0


@pytest.mark.parametrize("days_since_added", [0, 1, 3, 5, 15])
def test_a_new_source_is_not_news(days_since_added):
    def volume(source, day):
        return 100 if source == 1 or day >= -days_since_added else 0

    assert trending(stream(specialist, volume)) == []


def test_a_source_going_down_is_not_news():
    def volume(source, day):
        return 100 if source == 2 else 0 if day == 0 else 400

    assert trending(stream(specialist, volume)) == []


def test_a_thin_back_filled_past_is_not_news():
    def volume(source, day):
        return 500 if day == 0 else 10

    assert trending(stream(lambda source, day: volume(source, day) // 10, volume)) == []


def test_two_days_are_no_baseline():
    young = stream(specialist, lambda source, day: 100 if day >= -2 else 0)
    assert not rising.with_history(young).any()


def test_many_small_outlets_have_a_normal_together():
    planted = stream(lambda source, day: 20 if day == 0 else 2)
    spread = planted._replace(
        source=np.random.default_rng(0).integers(2000, size=len(planted.source))
    )
    assert trending(rising.pooled(spread)) == [PLANTED]
