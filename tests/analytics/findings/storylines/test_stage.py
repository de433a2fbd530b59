import numpy as np
import pytest

from analytics.findings.retention import stage as retention
from analytics.findings.storylines import queries
from analytics.findings.storylines.models import CHANGE_COLUMNS, DayStorylines, Storyline
from analytics.findings.storylines.reading import Reader
from analytics.findings.storylines.stage import STAGE
from analytics.methods.storylines import OPEN_DAYS, gathering, profiles
from analytics.models import ArticleWords, DayKeywords
from analytics.pipeline import bad_articles, runner, stale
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
    assert (then.first_day, then.last_day, len(then.articles)) == (day(0), day(1), 14)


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


def test_a_late_article_redoes_only_the_week_after_it(monkeypatch):
    words = "bão, Lekima, bão Lekima, Biển Đông, gió giật"
    season = Season().publish([(n, f"day {n}", 4, words) for n in range(1, 14)])
    # Every day's result now differs from the stored one.
    DayStorylines.objects.update(changes=np.zeros(0, CHANGE_COLUMNS))
    done, read = [], Reader.day
    monkeypatch.setattr(Reader, "day", lambda self, on: done.append(on) or read(self, on))
    season.publish([(0, "day 0", 9, words)])
    assert done == [day(n) for n in range(OPEN_DAYS + 1)]


def test_expired_articles_are_read_as_they_were_before():
    words = "bão Lekima, sơ tán, Hà Tĩnh, gió giật, Lekima, đổ bộ, tốc mái, ki ốt, cháy, bão"
    Season().publish([*NEWS, (3, "many words", 6, words)])

    def as_read():
        window = Reader().day(day(9)).window
        held = profiles.of_articles(
            window.keywords, window.age, window.routine, window.sport, len(window.is_name)
        )
        return held.early.sorted_indices(), window.weights.burst

    early, burst = as_read()
    for stored in DayKeywords.objects.all():
        stored.counts, stored.sequence = np.ones(len(stored.held.values), int), stored.head
        retention._forget_order(stored, stored.articles["id"].tolist())
    early_now, burst_now = as_read()
    assert np.array_equal(burst_now, burst)
    assert (early_now != early).nnz == 0


def test_an_article_that_breaks_the_stage_does_not_hold_up_its_day(monkeypatch):
    season = Season().publish([*NEWS, (9, "bad", 1, "Wutip, hỏng")])
    bad, gather = season.articles["bad"][0], gathering.gather
    for id in [*season.articles["Wutip lands"], bad]:
        ArticleWords.objects.create(article_id=id, day=day(9), ids=[], title_end=0, lead_end=0)

    def fails(window, *others, **named):
        if season.stories["bad"].id in window.story and ArticleWords.objects.filter(pk=bad):
            raise ValueError
        return gather(window, *others, **named)

    monkeypatch.setattr(gathering, "gather", fails)
    STAGE.outdate([day(9)])
    runner.run(STAGE)
    assert [article.id for article in bad_articles.left_out()] == [bad]
    assert stale.failing() == {}
