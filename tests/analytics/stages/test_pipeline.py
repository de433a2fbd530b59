from datetime import timedelta

import pytest

from analytics.models import StageRecord
from analytics.stages import pipeline
from crawler import clock, leases


class Stage:
    def __init__(self, name, log):
        self.name, self.log, self.waiting, self.fault = name, log, 2, None

    def backlog(self):
        return self.waiting

    def run(self):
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


def test_fresh_stages_take_turns(stages, log, monkeypatch):
    monkeypatch.setattr(pipeline, "TURN_SECONDS", 1e-9)
    pipeline.run_fresh()
    assert log == [*pipeline.FRESH] * 2


def test_a_stage_that_another_process_runs_is_passed_over(stages):
    with leases.hold("stage words", wait=False):
        pipeline.run_fresh()
    assert pipeline.fresh_work() == ["words"]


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
