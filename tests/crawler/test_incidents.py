import errno
from datetime import timedelta

import pytest
from django.db import DatabaseError, connection, transaction

from common import clock, incidents
from common.incidents import Kind
from common.models import Incident

pytestmark = pytest.mark.django_db


def test_a_fault_that_repeats_is_one_incident_until_it_pauses(time_machine):
    time_machine.move_to(clock.now(), tick=False)
    for minutes in (0, 9, 9, 11):
        time_machine.shift(timedelta(minutes=minutes))
        incidents.note(Kind.QUEUE_DOWN, ongoing=True)
    told = [(i.last - i.first, i.ongoing) for i in incidents.recent()]
    assert told == [(timedelta(), True), (timedelta(minutes=18), False)]


def test_after_a_week_only_left_out_articles_are_kept(time_machine):
    incidents.note(Kind.QUEUE_DOWN)
    incidents.note(Kind.ARTICLE_LEFT_OUT, "words", 7)
    time_machine.move_to(clock.now() + timedelta(days=8))
    incidents.note(Kind.DISK_FULL)
    assert [incident.kind for incident in incidents.recent()] == [Kind.DISK_FULL]
    assert {i.kind for i in Incident.objects.all()} == {Kind.DISK_FULL, Kind.ARTICLE_LEFT_OUT}


def test_a_full_disk_is_told_from_other_errors():
    assert incidents.outage(OSError(errno.ENOSPC, "No space")) == Kind.DISK_FULL
    assert incidents.outage(FileNotFoundError(errno.ENOENT, "No file")) is None
    statements = {"SELECT * FROM nothing": None}
    if connection.vendor == "postgresql":
        raising = "DO $$ BEGIN RAISE {}; END $$".format
        statements |= {raising("disk_full"): Kind.DISK_FULL, raising("deadlock_detected"): None}
    for statement, kind in statements.items():
        with pytest.raises(DatabaseError) as raised, transaction.atomic():
            connection.cursor().execute(statement)
        assert incidents.outage(raised.value) == kind
