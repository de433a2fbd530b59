import pytest
from django.core.exceptions import ValidationError

from analytics.findings.stories import editing
from analytics.models import Story, StoryEvent
from analytics.store import table
from analytics.store.scope import Scope
from analytics.store.story_columns import in_story
from analytics.store.visible import visible_names
from tests.story_desk import babble, day, desk  # noqa: F401

# ruff: noqa: F811


@pytest.fixture
def two(desk):
    fire, flood = desk.report("fire", 3), desk.report("flood", 2, on=1)
    desk.analyse()
    return fire, flood, desk.story(*fire), desk.story(*flood)


def test_a_merge_keeps_the_older_id_and_the_name_and_holds_for_the_past(desk, two):
    fire, flood, older, newer = two
    editing.rename(newer, "Lũ", None)
    merged = editing.merge(newer, older, None)
    assert (merged.id, merged.name, merged.last_day) == (older, "Lũ", day(1))
    loaded = table.load(Scope.of_days(day(0), day(1)))
    assert loaded.id[in_story(loaded, newer, as_of=day(1))].tolist() == fire + flood


def test_an_address_follows_a_chain_of_merges(desk, two):
    _, _, older, newer = two
    newest = editing.split(newer, two[1][:1], None).id
    editing.merge(newest, newer, None)
    editing.merge(newer, older, None)
    assert Story.objects.survivors([newest])[newest].id == older
    assert Story.objects.redirects(day(1), day(1)) == {newest: older, newer: older}


def test_a_split_lasts_through_later_runs(desk, two):
    fire, _, story, _ = two
    offshoot = editing.split(story, fire[:1], None).id
    later = desk.report("fire", 3, on=1)
    desk.analyse()
    assert (desk.story(fire[0]), desk.story(*fire[1:])) == (offshoot, story)
    assert {desk.story(article) for article in later} <= {story, offshoot}
    assert StoryEvent.objects.filter(kind="split", story=story, other=offshoot).exists()


@pytest.mark.parametrize("on", [0, -1, 2, 40])
def test_a_moved_article_stays_when_it_is_edited_or_re_dated(desk, two, on):
    fire, flood, story, target = two
    editing.move(story, fire[:1], target, None)
    desk.publish("fire", on=on, replacing=fire[0])
    desk.analyse()
    assert (desk.story(*fire[1:]), desk.story(fire[0], *flood)) == (story, target)
    spans = Story.objects.values_list("first_day", "last_day")
    assert spans.get(id=target) == (day(min(on, 1)), day(max(on, 1)))
    assert spans.get(id=story) == (day(0), day(0))


def test_a_story_emptied_by_a_move_leads_to_its_articles(desk, two):
    fire, flood, older, newer = two
    assert editing.move(newer, flood, older, None).id == older
    assert Story.objects.survivors([newer])[newer].id == desk.story(*fire, *flood)


def test_reprints_move_with_their_original(desk, two):
    _, flood, story, target = two
    text = {"title": " ".join(babble("fire", 5)), "lead": " ".join(babble("fire", 12)[5:])}
    copies = desk.report("fire", 2, **text)
    desk.analyse()
    editing.move(story, copies[:1], target, None)
    assert desk.story(*copies, *flood) == target


def test_a_refused_edit_changes_nothing(desk, two):
    fire, flood, story, other = two
    undated = desk.publish("quake", on=None)
    desk.analyse()
    for edit, reason in [
        (lambda: editing.merge(story, story, None), "same story"),
        (lambda: editing.merge(story, 99999, None), "no story number 99999"),
        (lambda: editing.merge(story, desk.story(undated), None), "without a date"),
        (lambda: editing.split(story, [], None), "at least one"),
        (lambda: editing.split(story, fire, None), "Leave at least"),
        (lambda: editing.move(story, flood, other, None), "no longer in this story"),
    ]:
        with pytest.raises(ValidationError, match=reason):
            edit()
    assert not Story.objects.filter(curated=True).exists()
    assert not StoryEvent.objects.exists()


def test_an_undone_merge_gives_each_story_its_articles_name_and_address_back(desk, two):
    fire, flood, older, newer = two
    editing.rename(newer, "Lũ", None)
    editing.merge(newer, older, None)
    desk.report("fire", 2, on=1)
    desk.analyse()
    restored = editing.undo_merge(older, newer)
    assert (desk.story(*fire), desk.story(*flood)) == (older, newer)
    assert (restored.id, restored.name, Story.objects.get(id=older).name) == (newer, "Lũ", "")
    with pytest.raises(ValidationError, match="already been undone"):
        editing.undo_merge(older, newer)


def test_a_past_day_shows_the_name_of_the_story_that_one_was_merged_into(desk, two):
    _, _, older, newer = two
    Story.objects.filter(id=newer).update(merged_into=older, merged_on=day(3))
    editing.rename(older, "Cháy và lũ", None)
    assert visible_names([newer]) == {newer: "Cháy và lũ"}


def test_a_merge_whose_articles_have_moved_on_is_not_said_to_be_undone(two):
    _, flood, older, newer = two
    editing.merge(newer, older, None)
    editing.split(older, flood, None)
    with pytest.raises(ValidationError, match="no longer be told apart"):
        editing.undo_merge(older, newer)
