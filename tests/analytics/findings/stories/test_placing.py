import subprocess
import sys

import numpy as np
import pytest

from analytics.findings.stories import changes, editing, placing, reading, stage, window
from analytics.findings.stories.links import links_of
from analytics.findings.stories.window import REACH
from analytics.findings.words import stage as words
from analytics.models import DayStories, StaleDay, Story, StoryEvent, StoryLink
from analytics.store import table
from analytics.store.cache import Cache
from analytics.store.scope import Scope
from analytics.store.story_columns import story_columns
from analytics.text.routine import Kind
from crawler.models import Article
from tests.story_desk import babble, day, desk  # noqa: F401

# ruff: noqa: F811


def known_on(number, *articles):
    loaded = table.load(Scope.of_days(day(-30), day(number)))
    given = dict(zip(loaded.id, story_columns(loaded, as_of=day(number)).story, strict=True))
    return [given[article] for article in articles]


def snapshot():
    days = {row.day: row.entries.tobytes() for row in DayStories.objects.all()}
    return days, list(Story.objects.order_by("id").values())


def test_articles_on_one_event_share_a_story(desk):
    fire, flood = desk.report("fire", 3), desk.report("flood", 2)
    desk.analyse()
    assert desk.story(*fire) != desk.story(*flood)
    assert Story.objects.count() == 2 + 12
    assert stage.STAGE.backlog() == 0


def test_a_story_keeps_its_id_as_it_grows(desk):
    first = desk.publish("fire")
    desk.analyse()
    before = DayStories.objects.get().entries[["id", "story"]].tolist()
    story = desk.story(first)
    later = [desk.publish("fire", at="09:00"), desk.publish("fire", on=2)]
    desk.publish("flood", at="06:00")
    desk.analyse()
    assert desk.story(first, *later) == story
    assert set(before) < set(DayStories.objects.get(day=day(0)).entries[["id", "story"]].tolist())
    found = Story.objects.get(id=story)
    assert (found.born, found.first_day, found.last_day) == (day(0), day(0), day(2))


def test_a_later_report_does_not_have_earlier_days_storylines_done_again(desk):
    desk.report("fire", 3)
    desk.analyse()
    before = DayStories.objects.get().entries.tobytes()
    StaleDay.objects.all().delete()
    desk.publish("fire", on=1)
    desk.analyse()
    assert DayStories.objects.get(day=day(0)).entries.tobytes() != before
    assert [mark.day for mark in StaleDay.objects.filter(stage="storylines")] == [day(1)]


def test_a_busy_day_that_was_kept_reads_as_it_would_afresh(desk, monkeypatch):
    edited, *_ = desk.report("fire", 3)
    with monkeypatch.context() as patch:
        patch.setattr(reading, "BUSY_ARTICLES", 1)
        patch.setattr(reading, "_described", Cache())
        desk.analyse()
        desk.publish("flood")
        Article.objects.filter(id=edited).update(title="Tin khác hẳn", changed=True)
        sum(words.run())
        kept = reading.Reader().day(day(0)).texts
    np.testing.assert_equal(kept, reading.Reader().day(day(0)).texts)


def test_running_a_day_again_changes_nothing(desk):
    desk.report("fire", 3)
    desk.analyse()
    before = snapshot()
    StaleDay.add(["stories"], [day(0), day(5)])
    desk.analyse()
    assert snapshot() == before


def test_back_filled_days_join_the_stories_of_their_own_time(desk):
    today = desk.report("fire", 2, on=60)
    desk.analyse()
    old = []
    for number in (2, 1, 0):
        old += desk.report("fire", 2, on=number)
        desk.analyse()
    assert desk.story(*old) != desk.story(*today)
    assert Story.objects.get(id=desk.story(*old)).first_day == day(0)


def test_a_batch_reads_only_its_window(desk, monkeypatch):
    for number in (-40, -REACH.days - 1, -REACH.days):
        desk.publish("fire", on=number)
    desk.analyse()
    read = []
    original = placing.Reader._read
    monkeypatch.setattr(placing.Reader, "_read", lambda *a: read.append(a[1]) or original(*a))
    desk.publish("fire")
    desk.analyse()
    assert sorted(read) == [day(0) - REACH, day(0)]


def test_a_crowded_day_is_placed_in_several_batches(desk, monkeypatch):
    monkeypatch.setattr(placing, "BATCH", 13)
    fire = desk.report("fire", 4)
    list(words.run())
    assert list(stage.run()) == [0, 1]
    assert desk.story(*fire)


def bridged(desk):
    """Two stories on day 0, which the next day's articles show to be one."""
    one, other = desk.publish("fire"), desk.publish("smoke")
    desk.analyse()
    ids = desk.story(one), desk.story(other)
    desk.report("fire+smoke", 4, on=1)
    return one, other, ids


def test_the_older_id_survives_a_merge_and_the_past_ignores_it(desk):
    one, other, ids = bridged(desk)
    desk.analyse()
    assert desk.story(one, other) == min(ids)
    assert known_on(0, one, other) == list(ids)
    assert known_on(1, one, other) == [min(ids)] * 2
    merge = StoryEvent.objects.get()
    assert (merge.kind, merge.story_id, merge.other_id, merge.day) == (
        "merge",
        *sorted(ids),
        day(1),
    )


def test_a_late_article_joins_the_story_that_its_own_day_knew(desk):
    one, other, ids = bridged(desk)
    desk.analyse()
    late = desk.publish("fire", at="20:00"), desk.publish("smoke", at="20:00")
    desk.analyse()
    assert known_on(0, *late) == list(ids)
    assert desk.story(one, other, *late) == min(ids)


def test_stories_that_an_editor_keeps_apart_are_not_merged(desk):
    one, other, ids = bridged(desk)
    for story in ids:
        editing.rename(story, f"Tên {story}", None)
    desk.analyse()
    assert (desk.story(one), desk.story(other)) == ids


def test_a_corrected_title_keeps_the_story(desk):
    alone, fire = desk.publish("flood"), desk.report("fire", 3)
    desk.analyse()
    before = desk.story(alone), desk.story(*fire)
    desk.publish("flood", replacing=alone)
    for article in fire:
        desk.publish("fire", replacing=article)
    desk.analyse()
    assert (desk.story(alone), desk.story(*fire)) == before
    assert not StoryEvent.objects.exists()


def test_a_rewritten_article_changes_story(desk):
    fire, flood = desk.report("fire", 3), desk.report("flood", 2)
    desk.analyse()
    before = desk.story(*fire), desk.story(*flood)
    desk.publish("flood", replacing=fire[0])
    desk.analyse()
    assert (desk.story(*fire[1:]), desk.story(fire[0], *flood)) == before


@pytest.mark.parametrize("to", [-40, -1, 1, 40])
def test_a_re_dated_article_takes_its_address_along(desk, to):
    article = desk.publish("fire")
    desk.analyse()
    story = desk.story(article)
    desk.publish("fire", on=to, replacing=article)
    desk.analyse()
    assert desk.story(article) == story
    assert Story.objects.filter(id=story, first_day=day(to), last_day=day(to)).exists()


def test_a_re_dated_article_leaves_for_a_story_of_its_new_time(desk):
    old, new = desk.report("fire", 3), desk.report("fire", 2, on=40)
    desk.analyse()
    before = desk.story(*old), desk.story(*new)
    desk.publish("fire", on=40, replacing=old[0])
    desk.analyse()
    assert (desk.story(*old[1:]), desk.story(old[0], *new)) == before


def test_an_undated_article_gets_a_story_and_keeps_it_when_dated(desk):
    article = desk.publish("fire", on=None)
    desk.analyse()
    story = desk.story(article)
    assert not Story.objects.get(id=story).is_dated
    desk.publish("fire", on=3, replacing=article)
    desk.analyse()
    assert Story.objects.get(id=desk.story(article), first_day=day(3)).id == story


def test_a_deleted_article_is_dropped(desk):
    fire = desk.report("fire", 2)
    desk.analyse()
    Article.objects.filter(id=fire[0]).delete()
    StaleDay.add(["stories"], [day(0)])
    desk.analyse()
    assert fire[0] not in DayStories.objects.get().entries["id"]


def test_reprints_point_to_the_earliest_copy_whenever_it_arrives(desk):
    text = {"title": " ".join(babble("fire", 5)), "lead": " ".join(babble("fire", 12)[5:])}
    late = desk.publish("fire", on=1, by="beta", **text)
    own_report = desk.publish("fire", on=1)
    desk.analyse()
    early = desk.publish("fire", on=0, **text)
    desk.analyse()
    assert desk.story(early, late, own_report)
    assert [desk.entry(a)["reprint_of"] for a in (early, late, own_report)] == [0, early, 0]


def test_digests_link_nothing(desk):
    fire, smoke = desk.publish("fire"), desk.publish("smoke")
    title = " ".join([*babble("fire", 5), "|", *babble("smoke", 5)])
    digests = desk.report("fire+smoke", 4, title=title)
    desk.analyse()
    assert len({desk.story(article) for article in (fire, smoke, *digests)}) == 6
    assert {desk.entry(digest)["kind"] for digest in digests} == {Kind.DIGEST}
    assert not StoryLink.objects.exists()


def test_a_storms_bulletin_belongs_to_the_storm_and_other_bulletins_stand_alone(desk):
    storm = desk.report("storm", 3)
    label = "Dự báo thời tiết hôm nay: "
    bulletin = desk.publish("storm", on=1, title=label + " ".join(babble("storm", 5)))
    fair = [desk.publish("sun", on=n, title=label + "Trời nắng") for n in (2, 3)]
    desk.analyse()
    assert desk.story(bulletin) == desk.story(*storm)
    assert desk.entry(bulletin)["kind"] == Kind.TEMPLATE
    assert desk.story(fair[0]) != desk.story(fair[1])


@pytest.mark.parametrize(
    ("title", "outlets", "kind"),
    [
        ("Mực nước hồ {n}/3: ổn định", "aaa", Kind.TEMPLATE),
        ("Mực nước hồ {n}/3: ổn định", "abc", Kind.NEWS),
        ("Hội làng 8/3: ngày thứ {n}", "aaa", Kind.NEWS),
        ("Góc bếp mỗi sáng: món số {n}", "aaaa", Kind.TEMPLATE),
        ("Bão số 4: bản tin thứ {n}", "aaaa", Kind.NEWS),
    ],
)
def test_what_an_outlet_repeats_day_after_day_is_a_template(desk, title, outlets, kind):
    for n, outlet in enumerate(outlets):
        last = desk.publish(f"day {n}", on=n, by=outlet, title=title.format(n=n + 1))
    desk.analyse()
    assert desk.entry(last)["kind"] == kind


def test_a_story_is_linked_to_the_one_it_grew_out_of(desk, monkeypatch):
    monkeypatch.setattr(placing, "LINK_COSINE", 0.03)
    storm, other = desk.report("storm", 3), desk.report("match", 3)
    desk.analyse()
    lead = " ".join([*babble("relief", 12)[5:], *babble("storm", 2)])
    relief = desk.report("relief", 3, on=2, lead=lead)
    desk.analyse()
    [link] = links_of([desk.story(*relief), desk.story(*other)])
    assert (link.earlier.id, link.later.id) == (desk.story(*storm), desk.story(*relief))


def test_an_edit_made_while_a_batch_is_computed_is_not_overwritten(desk, monkeypatch):
    fire = desk.report("fire", 3)
    desk.analyse()
    edits = [lambda: editing.split(desk.story(*fire), fire[:1], None)]
    decide = placing._decide

    def interrupted(around):
        if edits:
            edits.pop()()
        return decide(around)

    monkeypatch.setattr(placing, "_decide", interrupted)
    late = desk.publish("flood")
    desk.analyse()
    assert desk.story(fire[0]) != desk.story(*fire[1:]) != desk.story(late)


KILLED_WHILE_SAVING = """
import os, signal
from analytics.findings.stories import stage as stories
from analytics.findings.stories import changes
changes.reach = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
list(stories.run())
"""


@pytest.mark.usefixtures("shared_db")
def test_a_run_killed_while_saving_leaves_nothing_half_done(desk):
    fire = desk.report("fire", 2)
    desk.analyse()
    before, revision = snapshot(), changes.revision()
    fire.append(desk.publish("fire", on=1))
    desk.publish("flood", on=1)
    list(words.run())
    command = [sys.executable, "manage.py", "shell", "-c", KILLED_WHILE_SAVING]
    assert subprocess.run(command, check=False).returncode == -9
    assert (snapshot(), changes.revision(), stage.STAGE.backlog()) == (before, revision, 1)
    desk.analyse()
    assert desk.story(*fire)


def test_a_split_by_later_articles_is_recorded_and_the_past_ignores_it(desk, monkeypatch):
    fire = desk.report("fire", 2, on=-1) + desk.report("fire", 3)
    desk.analyse()
    story = desk.story(*fire)
    assign = placing.clustering.assign

    def splitting(asked, settings):
        answer = assign(asked, settings)
        answer.labels[[*np.flatnonzero(asked.labels == story)[:2], -1]] = -1
        return answer

    monkeypatch.setattr(placing.clustering, "assign", splitting)
    later = desk.publish("fire", on=1, by="beta")
    desk.analyse()
    offshoot = desk.story(*fire[:2], later)
    assert desk.story(*fire[2:]) == story != offshoot
    assert known_on(0, *fire) == [story] * 5
    assert known_on(1, *fire) == [offshoot] * 2 + [story] * 3
    spans = Story.objects.values_list("first_day", "last_day")
    assert (spans.get(id=story), spans.get(id=offshoot)) == ((day(0), day(0)), (day(-1), day(1)))
    assert StoryEvent.objects.filter(kind="split", story=story, other=offshoot, day=day(1)).exists()


def test_loosely_alike_articles_need_a_second_outlet(desk):
    def lead(number):
        return " ".join([*babble("gout", 12)[5:], *babble(f"own {number}", 6)])

    first, second = (desk.publish("gout", on=n, lead=lead(n)) for n in (0, 1))
    desk.analyse()
    story = desk.story(first)
    assert desk.story(second) != story
    other_outlets = desk.publish("gout", on=1, by="beta", lead=lead(2))
    desk.analyse()
    assert desk.story(first, second, other_outlets) == story


def test_crowded_days_shorten_the_window_but_never_cut_off_the_next_day(desk, monkeypatch):
    for number in (-4, -3, -2, 1):
        desk.report("fire", 2, on=number)
    desk.analyse()
    monkeypatch.setattr(window, "ENOUGH_ARTICLES", 4)
    assert sorted(window.nearest_days(day(0))) == [day(-2), day(0), day(1)]
    monkeypatch.setattr(window, "ENOUGH_ARTICLES", 0)
    assert sorted(window.nearest_days(day(0))) == [day(0), day(1)]
