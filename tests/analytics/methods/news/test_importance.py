import numpy as np

from analytics.methods import rows
from analytics.methods.news import appraiser, grouping, importance, same_event
from analytics.methods.news.reports import Reports, shipped_weights, weigh

NEWS = "Chính phủ thông qua nghị quyết giảm thuế"
SPORT = "Arsenal thắng Chelsea ở Ngoại hạng Anh"


def ranked(articles, promoted=()):
    """Each is (story, storyline, keywords, title). Gives each row's stories, in order."""
    stories, storylines, keywords, titles = zip(*articles, strict=True)
    n = np.arange(len(articles))
    appraisal = appraiser.shipped().appraise(titles, [""] * len(titles))
    reports = Reports(np.array(stories), n % 3, n * 0, n * 60, appraisal)
    events = grouping.events(reports, np.array(storylines), rows.from_lists(keywords), np.ones(999))
    promotion, zeros = np.isin(stories, promoted), np.zeros(events.number.max() + 1)
    measures = importance.evidence(reports, events.number, n < 0, promotion, zeros, zeros)
    order = np.argsort(-weigh(measures, shipped_weights("importance")), kind="stable")
    page = importance.fill(importance.candidates(order, measures), measures, lambda *_: False)
    return [sorted(set(reports.story[events.number == event].tolist())) for event in page]


def story(id, articles, title=NEWS, storyline=0, keywords=None):
    return [(id, storyline, keywords or list(range(10 * id, 10 * id + 8)), title)] * articles


def test_consequence_outranks_size_and_advice_and_promotion_are_no_rows():
    articles = [
        *story(1, 4, "Trộm gà bị người dân vây bắt"),
        *story(2, 3, "Động đất mạnh, hơn 200 người chết"),
        *story(3, 9, "Uống nước ép trái cây có tốt cho gan nhiễm mỡ?"),
        *story(4, 9, "Ngân hàng Sao Mai được vinh danh nơi làm việc tốt nhất"),
    ]
    assert ranked(articles) == [[2], [1]]


def test_sport_has_two_rows_unless_there_is_too_little_else():
    matches = [article for id in range(1, 13) for article in story(id, 9, SPORT)]
    others = [article for id in range(20, 29) for article in story(id, 2, "Bắt kẻ trộm xe máy")]
    assert sum(row[0] < 20 for row in ranked(matches + others)) <= 2
    assert len(ranked(matches)) == 10


def test_a_storyline_is_one_row_without_the_story_that_is_unlike_it():
    articles = [
        *story(1, 4, storyline=7, keywords=[1, 2, 3, 4]),
        *story(2, 2, storyline=7, keywords=[1, 2, 6, 7]),
        *story(3, 2, storyline=7, keywords=[8, 9, 10, 11]),
    ]
    assert ranked(articles) == [[1, 2], [3]]


def test_stories_are_joined_by_saying_the_same_and_not_by_one_word():
    articles = [
        *story(1, 3, keywords=list(range(10))),
        *story(2, 2, keywords=list(range(4, 14))),
        *story(3, 2, keywords=[0, *range(20, 29)]),
    ]
    assert ranked(articles) == [[1, 2], [3]]


def test_two_long_storylines_stay_two_events_however_alike():
    n = np.arange(80)
    reports = Reports(n // 40 + 1, n % 3, n % 5, n, np.zeros(80, appraiser.APPRAISAL))
    keywords = rows.from_lists([[1, 2, 3, 4 + place // 40] for place in n])
    assert grouping.events(reports, n // 40 + 1, keywords, np.ones(9)).number.max() == 1


def test_what_is_marked_as_promotion_is_no_row_however_weighty_it_reads():
    assert ranked([*story(1, 4), *story(2, 2)], promoted=[1]) == [[2]]


def test_groups_beyond_the_foremost_stay_as_their_stories_are(monkeypatch):
    monkeypatch.setattr(grouping, "MOST_READ", 2)
    same = list(range(8))
    articles = [article for id in (1, 2, 3) for article in story(id, 5 - id, keywords=same)]
    assert ranked(articles) == [[1, 2], [3]]


def test_a_side_of_a_large_event_repeats_it_and_a_like_event_elsewhere_does_not():
    flood = same_event.Told(40, ["Mưa lũ ở An Lĩnh làm 12 người chết"])
    side = same_event.Told(2, ["Mưa lũ cắt đường sắt qua An Lĩnh"])
    abroad = same_event.Told(6, ["Lở đất tại Thụy Lam vùi một làng"])
    assert same_event.are_one(flood, side, cosine=0.12)
    assert not same_event.are_one(flood, abroad, cosine=0.12)


def test_like_lone_articles_echo_each_other_but_not_a_large_event():
    keywords = rows.from_lists([[1, 2], [1, 3], [4, 5], *[[4, 6]] * 3])
    n = np.arange(6)
    reports = Reports(n, n, n * 0, n, np.zeros(6, appraiser.APPRAISAL))
    found = grouping.echoes(reports, rows.from_lengths([1, 1, 1, 3], n), keywords, np.ones(7))
    assert found.round(2).tolist() == [0.5, 0.5, 0, 0.5]


def test_a_storyline_is_shown_by_its_main_part_and_not_by_a_small_side():
    sizes, storylines = [7, 3, 2, 4, 3], np.array([5, 5, 0, 6, 6])
    events = grouping.Events(np.repeat(np.arange(5), sizes), storylines < 0, storylines)
    scores = importance.with_main_parts_first(np.array([1.0, 4, 3, 0, 2]), events)
    assert np.argsort(-scores).tolist() == [0, 1, 2, 4, 3]
