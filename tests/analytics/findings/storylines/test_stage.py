import pytest

from analytics.findings.storylines import queries
from analytics.findings.storylines.models import DayStorylines, Storyline
from analytics.models import DayKeywords
from tests.analytics.findings.storylines.season import FIRE, LEKIMA, NEWS, WUTIP, Season, day

pytestmark = pytest.mark.django_db


def test_each_running_event_is_one_storyline_and_two_typhoons_are_two():
    assert list(Season().publish(NEWS).storylines().values()) == [LEKIMA, FIRE, WUTIP]


def test_a_past_day_sees_only_what_was_known_then():
    season = Season().publish(NEWS)
    assert season.storylines(as_of=day(0)) == {}
    assert list(season.storylines(as_of=day(2)).values()) == [LEKIMA[:3]]
    assert queries.one_storyline(season.id_of("fire"), as_of=day(2)) is None
    then = queries.one_storyline(season.id_of("Lekima lands"), as_of=day(1))
    assert (then.first_day, then.last_day, len(then.articles)) == (day(0), day(1), 12)


@pytest.mark.parametrize("order", [1, -1], ids=["as it happens", "newest first"])
def test_the_order_of_arrival_changes_no_storyline_and_breaks_no_address(order):
    season, seen = Season(), {}
    for item in NEWS[::order]:
        season.publish([item])
        seen |= {id: names[0] for id, names in season.storylines().items()}
    found = season.storylines()
    assert sorted(map(sorted, found.values())) == sorted(map(sorted, [LEKIMA, FIRE, WUTIP]))
    assert all(story in found[queries.current(id).id] for id, story in seen.items())


def test_doing_the_days_again_keeps_the_ids_and_writes_nothing():
    season = Season().publish(NEWS)
    before = season.storylines(), Storyline.objects.count(), DayStorylines.objects.version()
    season.redo()
    assert (
        season.storylines(),
        Storyline.objects.count(),
        DayStorylines.objects.version(),
    ) == before


def test_a_day_that_lost_its_articles_is_forgotten():
    season = Season().publish(NEWS)
    DayKeywords.objects.filter(day=day(9)).delete()
    season.redo([9])
    assert list(season.storylines().values()) == [LEKIMA, FIRE]
