from datetime import timedelta

import pytest
from django.db import transaction

from common import clock, leases
from common.models import Incident, Lease
from crawler.models import Source


def test_one_holder_at_a_time(db):
    with leases.hold("work", wait=False) as first:
        with leases.hold("work", wait=False) as second, leases.hold("other", wait=False) as other:
            assert (first, second, other) == (True, False, True)
        assert leases.is_held("work")
    assert not leases.is_held("work")


def test_a_dead_holders_lease_is_taken_over(db):
    Lease.objects.create(name="work", holder="dead", expires=clock.now() - timedelta(minutes=1))
    assert not leases.is_held("work")
    with leases.hold("work", wait=True) as won:
        assert won
        assert leases.is_held("work")


def test_of_several_leases_the_free_ones_are_won(db):
    with leases.hold("day 2", wait=False), leases.hold_free(["day 1", "day 2", "day 3"]) as won:
        assert won == {"day 1", "day 3"}
        assert sorted(leases.held("day ")) == ["1", "2", "3"]
    assert not Lease.objects.exists()


def test_a_stage_that_was_cut_off_is_one_incident_however_many_days_it_had(db):
    for name in ("stage words 2025-03-01", "stage words 2025-03-02", "nightly"):
        Lease.objects.create(name=name, holder="dead", expires=clock.now() - timedelta(minutes=1))
    leases.clear_expired()
    assert list(Incident.objects.values_list("kind", "subject")) == [("stage_cut_off", "words")]


def test_a_stalled_holder_writes_on_only_if_the_lease_is_still_its_own(db, time_machine):
    time_machine.move_to(clock.now())
    with leases.hold("work", wait=False):
        time_machine.shift(2 * leases.TERM)
        Source.objects.filter(host="nobody.example").update(paused=True)

        time_machine.shift(2 * leases.TERM)
        Lease.objects.update(holder="another")
        with pytest.raises(leases.Lost), transaction.atomic():
            Source.objects.create(host="late.example")
    assert Lease.objects.get().holder == "another"
    assert not Source.objects.filter(host="late.example").exists()
