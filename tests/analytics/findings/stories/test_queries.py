from dataclasses import replace
from datetime import timedelta

import pytest

from analytics.findings.appraisals import stage as appraisals
from analytics.findings.keywords import stage as keywords_stage
from analytics.findings.names import mentions_stage
from analytics.findings.names import stage as names_stage
from analytics.findings.stories import coverage, editing, main_stories
from analytics.findings.stories import keywords as story_keywords
from analytics.findings.stories import one_story as story_queries
from analytics.findings.stories.first_reports import first_reports
from analytics.findings.stories.whole_stories import whole_stories
from analytics.findings.words import stage as words
from analytics.models import Story, ToneCorrection
from analytics.store import table
from analytics.store.scope import Scope
from analytics.store.story_columns import story_columns
from common import clock
from crawler.models import CollectedDay
from tests.story_desk import babble, day, desk  # noqa: F401

# ruff: noqa: F811

WEEK = Scope.of_days(day(0), day(6))
SAME = {"title": " ".join(babble("fire", 5)), "lead": " ".join(babble("fire", 12)[5:])}
BULLETIN = "Dự báo thời tiết hôm nay: " + " ".join(babble("fire", 5))


def whole(desk, article):
    return story_queries.articles_of(Story.objects.get(id=desk.story(article)))


def analyse_up_to_keywords():
    for stage in (words, mentions_stage, names_stage, keywords_stage):
        list(stage.run())


def test_articles_not_yet_clustered_have_no_story(desk):
    assert not len(story_columns(table.load(WEEK)).story)
    old = desk.publish("fire", on=1)
    desk.analyse()
    new = [desk.publish("fire", on=n) for n in (0, 1, 2)]
    analyse_up_to_keywords()
    loaded = table.load(WEEK)
    given = dict(zip(loaded.id, story_columns(loaded).story, strict=True))
    assert [given[article] for article in (old, *new)] == [desk.story(old), 0, 0, 0]
    assert main_stories.period(WEEK).waiting == 3


def test_the_headline_is_the_most_central_report_and_then_the_latest(desk):
    desk.report("fire", 2)
    central = desk.publish("fire", at="09:00", **SAME)
    latest = desk.publish("fire", at="10:00")
    desk.publish("fire", at="11:00", title=BULLETIN)
    desk.publish("fire", at="12:00", by="beta", **SAME)
    desk.publish("fire", at=None, by="beta", title=BULLETIN)
    desk.analyse()
    headline = whole(desk, central).headline()
    assert (headline.central.id, headline.latest.id) == (central, latest)
    assert headline.text == SAME["title"]
    editing.rename(desk.story(central), "Cháy chợ", None)
    assert whole(desk, central).headline().text == "Cháy chợ"


def test_stories_are_ranked_by_original_reports_within_the_scope(desk):
    fire = desk.report("fire", 4, **SAME)
    flood = desk.report("flood", 2, on=1) + desk.report("flood", 1, on=2, by="beta")
    desk.report("flood", 2, on=-1)
    desk.analyse()
    period = main_stories.period(WEEK)
    assert period.ranked.tolist() == [desk.story(*flood), desk.story(*fire)]
    first, second = period.lines(period.ranked.tolist())
    assert (first.articles, first.outlets, first.first_day, first.last_day) == (
        3,
        2,
        day(1),
        day(2),
    )
    assert first.daily[-8:] == [2, 0, 2, 1, 0, 0, 0, 0]
    assert (second.articles, second.reprints) == (4, 3)
    assert whole(desk, fire[0]).folded() == [fire]
    only_beta = replace(WEEK, sources=frozenset([desk.outlet("beta").id]))
    assert not len(main_stories.period(only_beta).ranked)


@pytest.mark.parametrize(
    ("reports", "expected"),
    [
        (["a 0 06:48", "b 0 09:41"], [("a", "first", 0), ("b", "behind", 173)]),
        (
            ["a 0 06:48", "b 0 09:41", "c 0 -"],
            [("a", "first timed", 0), ("b", "behind", 173), ("c", "unknown", None)],
        ),
        (["a 1 00:05", "c 0 -"], [("c", "first", None), ("a", "behind", None)]),
        (["a 0 23:00", "c 1 -"], [("a", "first", 0), ("c", "behind", None)]),
        (["a 0 -", "c 0 -"], [("a", "unknown", None), ("c", "unknown", None)]),
        (["a 0 07:00", "b 0 07:00"], [("a", "level", 0), ("b", "level", 0)]),
        # An outlet's untimed article may be earlier than its timed one.
        (
            ["a 0 07:00", "b 0 09:00", "b 0 -"],
            [("a", "first timed", 0), ("b", "unknown", None)],
        ),
        (["a 0 07:00", "a 0 -", "b 0 09:00"], [("a", "first", None), ("b", "behind", None)]),
    ],
)
def test_no_order_is_claimed_that_the_times_cannot_support(desk, reports, expected):
    for outlet, on, at in map(str.split, reports):
        article = desk.publish("fire", on=int(on), at=at.strip("-") or None, by=outlet)
    desk.analyse()
    assert [
        (r.article.source.name, r.standing, None if r.delay is None else r.delay / timedelta(0, 60))
        for r in first_reports(whole(desk, article).news)
    ] == expected


def test_a_template_is_never_first_and_a_gap_is_told(desk):
    desk.publish("fire", at="05:00", by="beta", title=BULLETIN)
    fire = desk.report("fire", 3) + desk.report("fire", 1, on=1, by="beta")
    desk.publish("fire", on=2, by="gamma")
    desk.analyse()
    found = whole(desk, fire[0])
    assert len(found.articles) == 6
    assert [(r.article.source.name, r.days, r.has_gap) for r in first_reports(found.news)] == [
        ("alpha", 0, False),
        ("beta", 1, False),
        ("gamma", 2, True),
    ]


def test_keywords_shift_with_the_days(desk):
    shared = " ".join(babble("fire", 12)[5:])
    early = desk.report("fire", 3, lead=f"{shared}. Hỏa hoạn ở kho.")
    desk.report("fire", 2, on=1, by="beta", lead=f"{shared}. Công an khởi tố.")
    desk.analyse()
    found = whole(desk, early[0])
    shift = story_keywords.shift(found.articles)
    counts = dict(zip(map(str.lower, shift.keywords), shift.counts.tolist(), strict=True))
    assert (shift.days, shift.articles) == ([day(0), day(1)], [3, 2])
    assert counts[babble("fire", 1)[0]] == [3, 2]
    assert [(key.day, key.articles) for key in found.key_days()] == [(day(0), 3), (day(1), 2)]
    graph = story_keywords.word_graph(found.articles)
    assert graph.nodes[babble("fire", 1)[0]]["articles"] == 5
    assert max(articles for *_, articles in graph.edges(data="articles")) == 5


def by_two(desk, event, **when):
    return [desk.publish(event, by=outlet, **when) for outlet in ("beta", "gamma")]


def test_coverage_lists_what_others_ran_on_days_the_outlet_was_collected(desk):
    small = by_two(desk, "flood")
    wide = [*by_two(desk, "match"), desk.publish("match", by="delta")]
    desk.report("series", 3, by="beta")  # one outlet's own subject
    by_two(desk, "fire")
    desk.publish("fire", on=-1)  # before the scope, but it ran it
    by_two(desk, "quake", on=3)  # alpha was not collected that day
    alpha = desk.outlet("alpha")
    CollectedDay.add(alpha, [day(0)])
    desk.analyse()
    found = coverage.coverage(WEEK, alpha.id)
    assert found.missed.tolist() == [desk.story(*wide), desk.story(*small)]
    assert (found.ran, found.unjudged) == (1, 1)
    assert [line.outlets for line in found.lines(found.missed.tolist())] == [
        ["beta", "delta", "gamma"],
        ["beta", "gamma"],
    ]
    only_beta = replace(WEEK, sources=frozenset([desk.outlet("beta").id]))
    assert len(coverage.coverage(only_beta, alpha.id).missed) == 1


def test_an_advertisement_that_two_outlets_carried_is_no_miss(desk):
    advertisement = {
        "title": "Ưu đãi hấp dẫn khi mở thẻ Sao Mai, hoàn tiền đến 20%",
        "lead": "Khách hàng nhận ngàn quà tặng, ưu đãi và trải nghiệm đẳng cấp của Sao Mai.",
    }
    news = {
        "title": "Cháy chợ Đầm ở Nha Trang, 12 người chết",
        "lead": "Công an Khánh Hòa khởi tố vụ án cháy chợ Đầm làm 12 người chết đêm qua.",
    }
    card, fire = by_two(desk, "card", **advertisement), by_two(desk, "fire", **news)
    desk.publish("flood")
    desk.analyse()
    alpha = desk.outlet("alpha").id
    assert desk.story(*card) in coverage.coverage(WEEK, alpha).missed  # not yet appraised
    list(appraisals.run())
    assert coverage.coverage(WEEK, alpha).missed.tolist() == [desk.story(*fire)]


def test_a_story_that_is_marked_as_promotion_is_no_miss(desk):
    fire = by_two(desk, "fire")
    desk.publish("flood")
    desk.analyse()
    alpha = desk.outlet("alpha").id
    assert coverage.coverage(WEEK, alpha).missed.tolist() == [desk.story(*fire)]
    for article in fire:
        ToneCorrection.objects.create(pk=article, promotion=True, made=clock.now())
    assert not len(coverage.coverage(WEEK, alpha).missed)


def test_a_story_is_not_missed_if_the_outlet_has_an_article_much_like_it(desk):
    fire, own = by_two(desk, "fire"), desk.publish("fire")
    desk.analyse()
    editing.split(desk.story(own), [own], None)
    found = coverage.coverage(WEEK, desk.outlet("alpha").id)
    assert (found.missed.tolist(), found.doubtful.tolist()) == ([], [desk.story(*fire)])
    assert found.lines(found.doubtful.tolist())[0].nearest.id == own


def test_coverage_waits_for_the_outlets_articles_to_be_clustered(desk):
    by_two(desk, "flood")
    desk.analyse()
    desk.publish("flood")
    analyse_up_to_keywords()
    found = coverage.coverage(WEEK, desk.outlet("alpha").id)
    assert (len(found.missed), found.unjudged) == (0, 1)


def test_first_reports_count_from_when_the_event_broke(desk):
    preview = desk.publish("fire", on=-2, by="gamma")
    reports = [desk.publish("fire", at=f"0{n}:00", by="ab"[n % 2]) for n in range(4)]
    desk.analyse()
    found = whole(desk, preview)
    assert len(found.articles) == 5
    assert [report.article.id for report in first_reports(found.news)] == reports[:2]


def test_whole_stories_begin_before_the_chosen_days_and_end_as_then_known(desk):
    fire = [*by_two(desk, "fire"), desk.publish("fire", on=1), desk.publish("fire", on=2)]
    by_two(desk, "flood")
    desk.publish("lone", on=1)
    desk.analyse()
    [story] = whole_stories(table.load(Scope.of_days(day(1), day(1))), day(1)).each()
    assert (story.id, story.first_day, story.last_day) == (desk.story(*fire), day(0), day(1))
    assert (len(story.places), story.outlets, story.first_reports) == (3, 3, fire[:3])


def test_a_past_days_headline_is_not_changed_by_later_articles(desk):
    core = babble("fire", 5)
    one, other = " ".join([*core, "khói"]), " ".join([*core, "lửa"])
    desk.report("fire", 3, title=one)
    article = desk.report("fire", 2, title=other)[0]
    desk.analyse()

    def of_the_first_day():
        period = main_stories.period(Scope.of_days(day(0), day(0)))
        key_day = whole(desk, article).key_days()[0]
        return period.lines([desk.story(article)])[0].headline.central, key_day.article

    before = of_the_first_day()
    desk.report("fire", 6, on=1, title=one if before[0].title == other else other)
    desk.analyse()
    assert of_the_first_day() == before
