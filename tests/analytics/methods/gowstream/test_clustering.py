from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.methods.agreement import nmi
from analytics.methods.gowstream import stream
from analytics.methods.gowstream.clustering import Window, assign
from analytics.methods.gowstream.features import news_texts, tokenised_texts
from analytics.methods.gowstream.settings import MSTREAM, MSTREAM_F, NEWS, PUBLISHED, SHORT_TEXTS
from analytics.methods.gowstream.stream import cluster_in_order, cluster_news, equal_batches
from analytics.methods.rows import from_lists

FIRE, FERRY = "kho vải cháy rụi trong đêm", "phà chở khách mắc cạn giữa sông"
UNPARTED = replace(NEWS, least_chance=None)
OTHER_NEWS = [(f"x{n} y{n} z{n}", 100 + n, 0) for n in range(30)]


def placed(rows, curated=()):
    """Each row is a text, its story and its day."""
    texts, labels, times = zip(*rows, *OTHER_NEWS, strict=True)
    window = Window(tokenised_texts(texts), np.array(labels), np.array(times, float), curated)
    labels, merges = assign(window, UNPARTED)
    return labels[: len(rows)].tolist(), merges


def topics(size):
    random = np.random.default_rng(0)
    truth = random.integers(8, size=size)
    texts = [" ".join(f"t{n}w{word}" for word in random.permutation(6)[:5]) for n in truth]
    return tokenised_texts([f"{text} any{random.integers(9)}" for text in texts]), truth


def test_new_texts_join_a_story_or_open_one():
    rows = [(FIRE, 7, 0), (FIRE, 0, 1), (FERRY, 0, 1), (FERRY, 0, 1), ("", 0, 1), ("", 0, 1)]
    assert placed(rows) == ([7, 7, -1, -1, -2, -3], [])


def test_the_older_id_survives_a_merge():
    rows = [(FIRE, 9, 0), (FIRE, 9, 0), (FIRE, 4, 0), (FIRE, 0, 0)]
    assert placed(rows) == ([4, 4, 4, 4], [(9, 4)])


def test_curated_stories_stay_apart():
    labels, merges = placed([(FIRE, 9, 0), (FIRE, 4, 0), (FIRE, 0, 0)], curated=[4, 9, 55])
    assert (labels[:2], merges) == ([9, 4], [])
    assert labels[2] in (4, 9)


@pytest.mark.parametrize(
    ("day", "curated", "stray"),
    [(1, (), -1), (1, [7], 7), (4, (), 7)],
    ids=["recent", "curated", "settled"],
)
def test_a_stray_is_split_off_and_the_larger_part_keeps_the_id(day, curated, stray):
    rows = [(FERRY, 7, 0), (FIRE, 7, 0), (FIRE, 7, 0), (FIRE, 0, day)]
    assert placed(rows, curated) == ([stray, 7, 7, 7], [])


@pytest.mark.parametrize(("day", "story"), [(1, 7), (-1, 7), (9, -1), (-9, -1)])
def test_a_partial_likeness_counts_only_near_in_time(day, story):
    assert placed([(FIRE, 7, 0), ("kho vải cháy lúc trưa nay tại ngoại ô", 0, day)])[0] == [
        7,
        story,
    ]


@pytest.mark.parametrize(
    ("word", "also_earlier", "stories"),
    [("Zora", False, 1), ("lũ", False, 40), ("Zora", True, 40)],
    ids=["a new name", "a plain word", "a standing name"],
)
def test_only_a_new_name_merges_reports_that_share_nothing_else(word, also_earlier, stories):
    texts = [[f"w{n}x{k}" for k in range(12)] for n in range(400)]
    for text in texts[:40] + texts[-40:] * also_earlier:
        text.append(word)
    words = ["", *{word for text in texts for word in text}]
    ids = {word: n for n, word in enumerate(words)}
    rows = from_lists([[ids[word] for word in text] for text in texts])
    described = news_texts(rows, rows.lengths(), rows.lengths(), np.array(words).take)
    is_today = np.arange(400) < 200
    window = Window(described, np.where(is_today, 0, np.arange(400)), np.where(is_today, 8.0, 0))
    assert len(set(assign(window, UNPARTED).labels[:40])) == stories


@given(
    st.lists(
        st.tuples(
            st.lists(st.sampled_from("abcdefgh"), max_size=5).map(" ".join), st.integers(0, 4)
        ),
        max_size=12,
    ),
    st.sampled_from([NEWS, SHORT_TEXTS, PUBLISHED]),
)
def test_every_story_lives_on_or_redirects_to_an_older_one(rows, settings):
    texts, before = (
        tokenised_texts([row[0] for row in rows]),
        np.array([row[1] for row in rows], int),
    )
    after, merges = assign(Window(texts, before, np.full(len(rows), np.nan)), settings)
    absorbed = dict(merges)
    assert set(after[after > 0]) == set(before) - {0} - absorbed.keys()
    assert all(survivor < story and survivor in after for story, survivor in merges)
    born = set(after[after <= 0])
    assert born == set(range(-len(born), 0))


@pytest.mark.parametrize("settings", [MSTREAM, MSTREAM_F, PUBLISHED, SHORT_TEXTS, NEWS])
def test_every_setting_finds_clear_topics_and_repeats_itself(settings):
    texts, truth = topics(800)
    found = cluster_in_order(texts, settings, seed=1)
    assert nmi(truth, found) > 0.95
    assert found.tolist() == cluster_in_order(texts, settings, seed=1).tolist()


@pytest.mark.parametrize(("memory", "last"), [(16, 1), (1, 4)])
def test_a_forgotten_story_is_not_joined(memory, last):
    texts = tokenised_texts([FIRE, FERRY, "giá lúa tăng mạnh", FIRE]).take(np.arange(400) // 100)
    assert cluster_in_order(texts, replace(MSTREAM, memory=memory))[::100].tolist() == [
        1,
        2,
        3,
        last,
    ]


def test_news_is_taken_by_day_in_any_order_and_undated_news_apart():
    times = np.array([40, 0.5, np.nan, 41, 1.5, np.nan])
    assert cluster_news(tokenised_texts([FIRE] * 6), times).tolist() == [1, 2, 3, 1, 2, 3]


def test_a_day_s_work_does_not_grow_with_the_stream(monkeypatch):
    sizes = []

    def counting(window, *arguments):
        sizes.append(window.texts.size)
        return assign(window, *arguments)

    monkeypatch.setattr(stream, "assign", counting)
    cluster_news(topics(200)[0], np.arange(200) / 5)
    assert sizes[NEWS.memory :] == [5 * (NEWS.memory + 1)] * (40 - NEWS.memory)


def test_forgotten_texts_follow_their_story_s_merges():
    both = f"{FIRE} {FERRY}"
    texts = tokenised_texts([FIRE, FERRY, FIRE, FERRY, both, both, "x y z"])
    times = np.array([0, 0, 1, 1, 2, 2, 2.0])
    settings = replace(NEWS, memory=1, linkage=NEWS.linkage._replace(threshold=0.1))
    assert cluster_news(texts, times, settings).tolist() == [1] * 6 + [2]


def test_batches_are_sixteen_until_they_would_be_too_small_or_too_large():
    assert np.bincount(equal_batches(150)).tolist() == [150]
    assert np.bincount(equal_batches(1600)).tolist() == [100] * 16
    assert np.bincount(equal_batches(40_000)).tolist() == [2000] * 20


def test_the_mixture_assigns_news_before_any_merging():
    texts = tokenised_texts([FIRE, f"{FIRE} qua", FERRY, *(text for text, *_ in OTHER_NEWS)])
    window = Window(texts, np.array([7, 0, 0, *range(100, 130)]), np.zeros(33))
    assert assign(window, replace(NEWS, linkage=None)).labels[:3].tolist() == [7, 7, -1]
