import threading
from dataclasses import replace
from datetime import timedelta

import pytest
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from analytics.models import StageRecord, StaleDay
from analytics.pipeline import memory, runner
from analytics.pipeline.stages import declared, fill_in_new, fresh
from analytics.text import known_names, search_tokens
from common import clock, leases
from tests.analytics.findings.newsroom import DAY, publish
from tests.conftest import ROOT

FRESH = [stage.name for stage in fresh()]


class Stage:
    def __init__(self, name, log):
        self.name, self.log, self.waiting, self.fault = name, log, 2, None
        self.before = lambda: None

    def backlog(self):
        return self.waiting

    def run(self):
        self.before()
        if self.fault:
            raise self.fault
        while self.waiting:
            self.waiting -= 1
            self.log.append(self.name)
            yield 1


@pytest.fixture
def log():
    return []


@pytest.fixture
def stages(db, monkeypatch, log):
    fakes = {name: Stage(name, log) for name in declared()}
    for name, fake in fakes.items():
        faked = replace(declared()[name], run=fake.run, waiting=fake.backlog)
        monkeypatch.setitem(declared(), name, faked)
    return fakes


def all_before(stage):
    return {name for other in stage.earlier for name in {other.name, *all_before(other)}}


def test_the_night_runs_every_stage_in_order(stages, log):
    assert runner.run_all() == {}
    assert log == [name for name in declared() for _ in range(2)]


def test_bursts_wait_for_all_that_decides_what_is_hidden():
    assert {"blocks", "classifier", "themes"} <= all_before(declared()["bursts"])


def test_text_expires_only_after_every_other_stage():
    assert all_before(declared()["retention"]) == declared().keys() - {"retention"}


def test_every_stage_that_is_declared_is_listed():
    files = [path for top in ("analytics", "trendsite") for path in (ROOT / top).rglob("*.py")]
    found = [path for path in files if b"STAGE = Stage(" in path.read_bytes()]
    modules = [".".join(path.relative_to(ROOT).with_suffix("").parts) for path in found]
    assert sorted(f"{module}.STAGE" for module in modules) == sorted(settings.STAGES)


def test_a_stage_listed_above_one_that_it_needs_is_refused(settings):
    settings.STAGES = settings.STAGES[1:]
    with pytest.raises(ImproperlyConfigured, match=r"'words'.* above search"):
        declared.__wrapped__()


def test_a_stage_that_an_upgrade_brings_is_given_the_whole_archive(db):
    publish("Mưa lớn ở Huế")
    runner.run_all()
    StageRecord.objects.filter(name="mixtures").delete()
    fill_in_new()
    assert list(StaleDay.objects.values_list("stage", "day")) == [("mixtures", DAY)]


def test_fresh_stages_take_turns_but_an_archive_is_segmented_first(stages, log, monkeypatch):
    monkeypatch.setattr(runner, "TURN_SECONDS", 1e-9)
    runner.run_fresh()
    early = [stage.name for stage in fresh() if not stage.waits_for_archive]
    assert log[:4] == early[:4]
    assert log[: log.index("stories")].count("words") == 2
    assert log[: log.index("keywords")].count("phrases") == 2
    assert sorted(log) == sorted(FRESH * 2)


def test_the_latest_news_cuts_turns_to_one_batch(stages, log):
    StaleDay.add(["stories"], [clock.today()])
    runner.run_fresh()
    assert log == FRESH * 2


def test_an_archive_gets_whole_turns(stages, log):
    StaleDay.add(["stories"], [clock.today() - timedelta(days=2)])
    StaleDay.add(["postings"], [clock.today()])
    runner.run_fresh()
    assert log == [name for name in FRESH for _ in range(2)]


@pytest.mark.django_db(transaction=True)
def test_stages_run_side_by_side_after_those_that_they_need(stages, log):
    both = threading.Barrier(2, timeout=60)
    for name in ("topics", "related"):
        stages[name].before = both.wait
    assert runner.run_all() == {}
    for name, stage in declared().items():
        earlier = log[: log.index(name)]
        assert all(earlier.count(needed) == 2 for needed in all_before(stage))


@pytest.mark.django_db(transaction=True)
def test_an_interrupted_night_starts_nothing_more_and_frees_its_stages(stages, log):
    stages["words"].fault = KeyboardInterrupt()
    with pytest.raises(KeyboardInterrupt):
        runner.run_all()
    assert not log
    assert not any(state.running for state in runner.stage_states())


@pytest.mark.parametrize(("most", "forgets"), [(0, True), (10**9, False)])
def test_a_long_turn_forgets_words_if_they_are_many(stages, monkeypatch, most, forgets):
    monkeypatch.setattr(runner, "LONG_TURN_SECONDS", -1)
    monkeypatch.setattr(memory, "MOST_REMEMBERED", most)
    search_tokens.tokens("Bão số 13")
    known_names.names("people")
    runner.run(declared()["search"])
    assert (search_tokens._token.cache_info().currsize == 0) == forgets
    assert known_names._names.cache_info().currsize == 1


def test_a_stage_that_another_process_runs_is_passed_over(stages):
    with leases.hold("stage search", wait=False):
        runner.run_fresh()
    assert runner.fresh_work() == ["search"]


def test_a_failing_stage_is_reported_rests_and_stops_no_other(stages):
    stages["keywords"].fault = ValueError("broken")
    assert runner.run_all() == {"keywords": "ValueError: broken"}
    waiting = [(s.name, s.error) for s in runner.stage_states() if s.backlog]
    assert waiting == [("keywords", "ValueError: broken")]
    assert runner.fresh_work() == []
    assert not runner.night_is_due(clock.now())

    stages["keywords"].fault = None
    assert runner.run_all() == {}
    assert not any(state.error for state in runner.stage_states())


def test_the_night_comes_once_for_each_scheduled_time(stages):
    runner.run_all()
    assert not runner.night_is_due(clock.now() - timedelta(hours=1))
    StageRecord.objects.update(finished=clock.now() - timedelta(hours=2))
    assert runner.night_is_due(clock.now() - timedelta(hours=1))


def test_a_day_that_only_gained_articles_is_done_whole_after_any_other_change(db):
    day = clock.today()

    def mark():
        return StaleDay.objects.get(stage="keywords", day=day)

    StaleDay.add(["keywords"], [day], whole=False)
    begun = mark()
    StaleDay.add(["keywords"], [day], whole=False)
    assert not mark().whole
    begun.finish()
    assert mark().whole
    StaleDay.add(["keywords"], [day], whole=False)
    assert mark().whole


@pytest.mark.django_db(transaction=True)
def test_a_helper_takes_the_stages_aside_and_what_it_leaves_is_still_done(stages, log):
    handed, reported = [], {}

    def helper(name):
        handed.append(name)
        stages[name].waiting = 1 if name == "stories" else 0

    errors = runner.run_all(lambda name, *progress: reported.update({name: progress}), helper)
    assert errors == {}
    assert sorted(handed) == ["appraisals", "classifier", "labels", "search", "stories", "tones"]
    assert [name for name in log if name in handed] == ["stories"]
    assert log.index("stories") < log.index("storylines")
    assert (reported["search"], reported["stories"]) == ((2, 2), (1, 1))
