import numpy as np

from analytics.methods import events, rows
from analytics.methods.rising import Rises

STORM, WIND, LANDFALL, FIRE, MARKET, HOLIDAY, PARADE, TRAFFIC = range(1, 9)


def found(articles, normal=None, stories=None, sources=None, momentum=1.0, names=()):
    """Events as (lead keyword, articles), where every keyword of `articles` is rising."""
    keywords = rows.from_lists([*articles, *[[]] * 20])
    ids, counts = np.unique(keywords.values, return_counts=True)
    usual = np.array([(normal or {}).get(id, 0.1) for id in ids])
    score = counts * np.log(counts / usual) - (counts - usual)
    order = np.argsort(-score, kind="stable")
    columns = ids, counts, usual, score, score, np.full(len(ids), momentum)
    rises = Rises(*(column[order] for column in columns))
    story, source = np.zeros(keywords.size, int), np.arange(keywords.size) % 3
    story[: len(stories or [])] = stories or []
    source[: len(sources or [])] = sources or []
    return [
        (rises.keyword[event.lead], event.articles.tolist(), *["fading"] * int(event.fading))
        for event in events.events(rises, events.Window(keywords, story, source), names)
    ]


def test_keywords_of_one_event_make_one_row():
    articles = [[STORM, WIND]] * 6 + [[STORM, LANDFALL]] * 4 + [[FIRE, MARKET]] * 5
    assert found(articles) == [(STORM, [*range(10)]), (FIRE, [*range(10, 15)])]


def test_a_story_brings_its_articles_that_lack_the_keyword():
    assert found([[STORM]] * 5 + [[]] * 2, stories=[7] * 6) == [(STORM, [*range(6)])]


def test_a_keyword_in_unrelated_articles_is_no_event():
    assert found([[FIRE]] * 12, {FIRE: 2}, stories=[*range(1, 13)]) == []
    assert found([[FIRE]] * 7, stories=[*range(1, 8)]) == []


def test_the_name_of_an_event_needs_no_story_to_hold_its_articles_together():
    assert found([[STORM]] * 7, stories=[*range(1, 8)], names={STORM}) == [(STORM, [*range(7)])]


def test_nor_does_a_rare_keyword_that_many_articles_hold():
    assert found([[HOLIDAY]] * 8, stories=[*range(1, 9)]) == [(HOLIDAY, [*range(8)])]


def test_a_common_keyword_does_not_join_two_events():
    articles = [[HOLIDAY, PARADE]] * 9 + [[HOLIDAY, TRAFFIC]] * 8 + [[HOLIDAY]] * 60
    leads = [lead for lead, _ in found(articles, {HOLIDAY: 35}, stories=[1] * 9 + [2] * 8)]
    assert leads == [PARADE, TRAFFIC]


def test_one_outlets_series_needs_more_evidence():
    assert found([[FIRE, MARKET]] * 5, sources=[1] * 5) == []


def test_an_event_well_below_its_last_days_is_fading():
    assert found([[STORM, WIND]] * 5, momentum=0.3) == [(STORM, [*range(5)], "fading")]
