import numpy as np

from analytics.methods import rows
from analytics.methods.news import appraiser, grouping, importance
from analytics.methods.news.reports import Reports, shipped_weights

NEWS = "Chính phủ thông qua nghị quyết giảm thuế"
SPORT = "Arsenal thắng Chelsea ở Ngoại hạng Anh"


def ranked(articles):
    """Each is (story, storyline, keywords, title). Gives each row's stories, in order."""
    stories, storylines, keywords, titles = zip(*articles, strict=True)
    n = np.arange(len(articles))
    appraisal = appraiser.shipped().appraise(titles, [""] * len(titles))
    reports = Reports(np.array(stories), n % 3, n * 0, n * 60, appraisal)
    events = grouping.events(reports, np.array(storylines), rows.from_lists(keywords), np.ones(999))
    measures = importance.evidence(reports, events.number, n < 0, np.zeros(events.vectors.shape[0]))
    order = np.argsort(-importance.scores(measures, shipped_weights("importance")), kind="stable")
    page = importance.fill(order, measures, events)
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
        *story(2, 2, storyline=7, keywords=[1, 5, 6, 7]),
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
