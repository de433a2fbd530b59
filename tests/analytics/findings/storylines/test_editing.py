import pytest
from django.core.exceptions import ValidationError

from analytics.findings.storylines import editing, queries
from tests.analytics.findings.storylines.season import (
    FIRE,
    LEKIMA,
    NEWS,
    WUTIP,
    day,
    whole_season,
)


@pytest.fixture
def season(db):
    return whole_season()


def lasting(season):
    """The storylines, which doing every day again must not change."""
    found = season.storylines()
    season.redo()
    assert season.storylines() == found
    return found


def test_a_merge_redirects_on_every_day_and_keeps_the_editors_name(season):
    lekima, wutip = season.id_of("Lekima lands"), season.id_of("Wutip lands")
    editing.rename(wutip, " Mùa  bão 2025 ", None)
    assert editing.merge(wutip, lekima, None).id == lekima
    assert lasting(season)[lekima] == LEKIMA + WUTIP
    assert queries.current(wutip, as_of=day(1)).id == lekima
    assert queries.names([wutip, lekima]) == dict.fromkeys([wutip, lekima], "Mùa bão 2025")
    assert [edit.kind for edit in editing.history(queries.current(wutip))] == ["rename", "merge"]


def test_a_split_is_not_merged_again(season):
    lekima = season.id_of("Lekima lands")
    offshoot = editing.split(lekima, season.story_ids("Lekima's flights"), None)
    found = lasting(season)
    assert found[offshoot.id] == ["Lekima's flights"]
    assert {"Lekima nears", "Lekima lands"} <= set(found[lekima])


def test_a_removed_story_stays_out_as_it_grows(season):
    lekima = season.id_of("Lekima lands")
    editing.remove(lekima, season.story_ids("Lekima's relief"), None)
    season.publish([(4, *NEWS[5][1:])])
    assert lasting(season)[lekima] == LEKIMA[:3]


def test_an_added_story_stays_in_as_it_grows(season):
    fire = season.id_of("fire")
    season.publish([(7, "new market", 1, "chợ tạm, khởi công")])
    editing.add(fire, season.story_ids("new market"), None)
    season.publish([(8, "new market", 1, "chợ tạm, khánh thành")])
    assert lasting(season)[fire] == [*FIRE, "new market"]
    assert queries.one_storyline(fire).last_day == day(8)


def test_a_storyline_that_gives_away_every_story_redirects(season):
    fire, wutip = season.id_of("fire"), season.id_of("Wutip lands")
    editing.add(fire, season.story_ids(*WUTIP), None)
    assert lasting(season)[queries.current(wutip).id] == FIRE + WUTIP


def test_a_change_that_makes_no_sense_is_refused_and_leaves_no_trace(season):
    fire, before = season.id_of("fire"), season.storylines()
    for change, argument, message in [
        (editing.merge, fire, "same storyline"),
        (editing.merge, 10**30, "no storyline number"),
        (editing.rename, "x" * 201, "at most 200"),
        (editing.add, [], "at least one story"),
        (editing.add, [10**30], "no story number"),
        (editing.split, season.story_ids(*FIRE), "Leave at least one"),
        (editing.remove, season.story_ids("Wutip lands"), "no longer in this storyline"),
    ]:
        with pytest.raises(ValidationError, match=message):
            change(fire, argument, None)
    assert season.storylines() == before
    assert not queries.current(fire).curated


@pytest.mark.parametrize("redone", [False, True], ids=["at once", "after the days are redone"])
def test_an_undone_merge_gives_back_the_address_the_stories_and_the_name(season, redone):
    lekima, wutip = season.id_of("Lekima lands"), season.id_of("Wutip lands")
    before, then = season.storylines(), season.storylines(as_of=day(9))
    editing.rename(wutip, "Bão số 2", None)
    editing.merge(wutip, lekima, None)
    season.publish([(11, "Wutip lands", 1, "bão Wutip, Wutip, Quảng Ninh")])
    if redone:
        season.redo()
    assert editing.undo_merge(lekima, wutip, None).id == wutip
    assert season.storylines(as_of=day(9)) == then
    assert lasting(season) == before
    assert (queries.current(lekima).name, queries.current(wutip).name) == ("", "Bão số 2")
    with pytest.raises(ValidationError, match="already been undone"):
        editing.undo_merge(lekima, wutip, None)


def test_a_merge_whose_stories_have_left_cannot_be_undone(season):
    fire, wutip = season.id_of("fire"), season.id_of("Wutip lands")
    editing.merge(fire, wutip, None)
    editing.remove(fire, season.story_ids(*WUTIP), None)
    with pytest.raises(ValidationError, match="no longer be told apart"):
        editing.undo_merge(fire, wutip, None)
    assert queries.current(wutip).id == fire


def test_a_past_day_sees_an_editors_correction_but_nothing_that_was_found_later(season):
    fire, lekima = season.id_of("fire"), season.id_of("Lekima lands")
    editing.add(fire, season.story_ids("Lekima's flights"), None)
    offshoot = editing.split(lekima, season.story_ids("Lekima nears"), None)
    for _ in range(2):
        assert season.storylines(as_of=day(0)) == {}
        assert fire not in season.storylines(as_of=day(2))
        assert season.storylines(as_of=day(2))[offshoot.id] == ["Lekima nears"]
        assert "Lekima's flights" in season.storylines(as_of=day(3))[fire]
        season.redo()
