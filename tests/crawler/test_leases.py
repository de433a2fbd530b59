from datetime import timedelta

from crawler import clock, leases
from crawler.models import Lease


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
