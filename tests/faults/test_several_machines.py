"""Launchers with data folders of their own, which share PostgreSQL and Redis."""

import os
import re
import signal

from analytics.models import StageRecord
from crawler.models import CrawlRun
from tests.processes import wait_until


def done_by(installation, machine, stage):
    return sum(map(int, re.findall(rf"\b{stage} (\d+) in ", installation.log(machine))))


def test_two_workers_divide_an_archive(on_services, undisturbed):
    for stage in ("words", "keywords"):
        (on_services.faults / f"meet-{stage}").mkdir()
    on_services.start("worker", "--queue", "fresh", machine="second")
    on_services.start("worker", "--queue", "fresh", machine="first")
    on_services.serve("--web-only")
    on_services.start("scheduler")

    assert on_services.findings_at_the_end() == undisturbed
    for stage in ("words", "keywords"):
        wait_until(lambda s=stage: all(done_by(on_services, m, s) for m in ("first", "second")))
    shares = [done_by(on_services, machine, "words") for machine in ("first", "second")]
    assert sum(shares) <= len(undisturbed["articles"])
    assert not [*on_services.folder.glob("*/*.sqlite3")]


def test_a_machine_freezes_in_a_transaction_and_wakes_when_the_work_is_done(
    on_services, undisturbed
):
    on_services.pause_in("keywords")
    on_services.serve(machine="first")
    frozen = wait_until(lambda: on_services.paused_in("keywords"))
    os.killpg(os.getpgid(frozen), signal.SIGSTOP)
    on_services.start("worker", "--queue", "fresh", machine="second")
    assert on_services.findings_at_the_end() == undisturbed

    on_services.let_go("keywords")
    os.killpg(os.getpgid(frozen), signal.SIGCONT)
    wait_until(lambda: "analyse_fresh was cut off" in on_services.log("first"))
    assert on_services.findings_at_the_end() == undisturbed
    on_services.wait_until_status_says("“Choosing keywords” was cut off")


def test_two_schedulers_that_send_every_task_twice(on_services, site, undisturbed):
    (on_services.faults / "twice").touch()
    paths = [site.publish(f"Tin số {number}") for number in range(5)]
    source = on_services.collect_from(site, paused=True)
    machines = ("first", "second")
    for machine in machines:
        on_services.serve(machine=machine)
    assert on_services.findings_at_the_end() == undisturbed

    with on_services.database():
        source.paused = False
        source.save()
        wait_until(CrawlRun.objects.filter(outcome="done").exists)
        wait_until(on_services.is_through)
        StageRecord.objects.filter(name="nightly").delete()
        wait_until(StageRecord.objects.filter(name="nightly", finished__isnull=False).exists)
        assert CrawlRun.objects.count() == 1
    assert sorted(site.article_paths) == sorted(paths)
    found = on_services.findings_at_the_end()
    assert len(found["articles"]) == len(undisturbed["articles"]) + len(paths)
    assert sorted(row[0] for row in found["keywords"]) == [row[0] for row in found["articles"]]
    assert "".join(map(on_services.log, machines)).count("The nightly job took") == 1
