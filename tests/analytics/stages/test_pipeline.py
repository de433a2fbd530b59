import threading
from datetime import timedelta

import pytest

from analytics.models import StageRecord, StaleDay
from analytics.stages import pipeline
from crawler import clock, leases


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
    stages = {name: Stage(name, log) for name in pipeline.STAGES}
    monkeypatch.setattr(pipeline, "_stage", stages.get)
    return stages


def test_the_night_runs_every_stage_in_order(stages, log):
    assert pipeline.run_all() == {}
    assert log == [name for name in pipeline.STAGES for _ in range(2)]


def test_bursts_wait_for_all_that_decides_what_is_hidden(stages, log):
    pipeline.run_all()
    assert "bursts" not in pipeline.NEEDS
    assert {"blocks", "classifier", "themes"} <= set(log[: log.index("bursts")])


def test_fresh_stages_take_turns_but_an_archive_is_segmented_first(stages, log, monkeypatch):
    monkeypatch.setattr(pipeline, "TURN_SECONDS", 1e-9)
    pipeline.run_fresh()
    assert log[:4] == ["words", "search", "labels", "mixtures"]
    assert log[: log.index("stories")].count("words") == 2
    assert log[: log.index("keywords")].count("phrases") == 2
    assert sorted(log) == sorted([*pipeline.FRESH] * 2)


def test_the_latest_news_cuts_turns_to_one_batch(stages, log):
    StaleDay.add(["stories"], [clock.today()])
    pipeline.run_fresh()
    assert log == [*pipeline.FRESH] * 2


def test_an_archive_gets_whole_turns(stages, log):
    StaleDay.add(["stories"], [clock.today() - timedelta(days=2)])
    StaleDay.add(["postings"], [clock.today()])
    pipeline.run_fresh()
    assert log == [name for name in pipeline.FRESH for _ in range(2)]


@pytest.mark.django_db(transaction=True)
def test_stages_run_side_by_side_after_those_that_they_need(stages, log):
    both = threading.Barrier(2, timeout=60)
    for name in ("topics", "related"):
        stages[name].before = both.wait
    assert pipeline.run_all() == {}
    names = list(pipeline.STAGES)
    for place, name in enumerate(names):
        earlier = log[: log.index(name)]
        assert all(earlier.count(needed) == 2 for needed in pipeline.NEEDS.get(name, names[:place]))


@pytest.mark.django_db(transaction=True)
def test_an_interrupted_night_starts_nothing_more_and_frees_its_stages(stages, log):
    stages["words"].fault = KeyboardInterrupt()
    with pytest.raises(KeyboardInterrupt):
        pipeline.run_all()
    assert not log
    assert not any(state.running for state in pipeline.stage_states())


def test_a_stage_that_another_process_runs_is_passed_over(stages):
    with leases.hold("stage search", wait=False):
        pipeline.run_fresh()
    assert pipeline.fresh_work() == ["search"]


def test_a_failing_stage_is_reported_rests_and_stops_no_other(stages):
    stages["keywords"].fault = ValueError("broken")
    assert pipeline.run_all() == {"keywords": "ValueError: broken"}
    waiting = [(s.name, s.error) for s in pipeline.stage_states() if s.backlog]
    assert waiting == [("keywords", "ValueError: broken")]
    assert pipeline.fresh_work() == []
    assert not pipeline.night_is_due(clock.now())

    stages["keywords"].fault = None
    assert pipeline.run_all() == {}
    assert not any(state.error for state in pipeline.stage_states())


def test_the_night_comes_once_for_each_scheduled_time(stages):
    pipeline.run_all()
    assert not pipeline.night_is_due(clock.now() - timedelta(hours=1))
    StageRecord.objects.update(finished=clock.now() - timedelta(hours=2))
    assert pipeline.night_is_due(clock.now() - timedelta(hours=1))
