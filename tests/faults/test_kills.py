"""kill -9, on the default installation: SQLite for the data and for the queue."""

import os
import signal
import threading
from contextlib import suppress

from analytics.models import StageRecord
from analytics.models.search import PackedMatches
from analytics.pipeline import stages
from crawler.models import CrawlRun, Retention
from tests.faults import findings
from tests.faults.installation import child_of
from tests.processes import wait_until


def analyse(calm):
    calm.run("analyze", "--verbosity=0")
    with calm.database():
        return findings.of_fresh_stages() | findings.of_the_night()


def packed_matches(installation):
    with installation.database():
        return set(PackedMatches.objects.values_list("block", "phrase", "fields"))


def analyse_with_kills(installation, stages):
    """Brings on a night, and kills whichever process reaches the pause in each stage."""
    with installation.database():
        night = StageRecord.objects.filter(name="nightly")
        night.delete()
        done = night.filter(finished__isnull=False).exists
        while stages:
            stage = wait_until(lambda: next(filter(installation.paused_in, stages), None) or done())
            assert stage in stages, f"These wrote nothing, and so were never killed: {stages}"
            with suppress(ProcessLookupError):  # it was in two stages at once
                os.kill(installation.paused_in(stage), signal.SIGKILL)
            stages.remove(stage)
        wait_until(done)
        return installation.findings_at_the_end() | findings.of_the_night()


def test_a_worker_is_killed_in_the_middle_of_each_stage(on_sqlite, calm, undisturbed):
    for stage in stages.declared():
        on_sqlite.pause_in(stage)
    on_sqlite.serve()
    found = analyse_with_kills(on_sqlite, set(stages.declared()) - {"retention"})
    assert found == analyse(calm)
    assert packed_matches(on_sqlite) == packed_matches(calm) != set()

    # On a second night, as it empties much of what was just compared.
    for installation in (on_sqlite, calm):
        with installation.database():
            Retention.objects.update_or_create(pk=1, defaults={"days": 60})
    assert analyse_with_kills(on_sqlite, {"retention"}) == analyse(calm) != found
    on_sqlite.wait_until_status_says(
        *(f"“{stage.label}” was cut off" for stage in stages.declared().values()),
        "The background process “fresh” ended, and was started again",
    )


def test_a_crawl_is_killed_and_then_its_worker(on_sqlite, site):
    paths = [site.publish(f"Tin số {number}", hours_ago=number) for number in range(1, 7)]
    asked, usual, released = threading.Semaphore(0), site.usual, threading.Event()

    def stall(path):
        if path == paths[-1]:
            asked.release()
            released.wait(300)
        return usual(path)

    site.usual = stall
    on_sqlite.collect_from(site)
    server = on_sqlite.serve()
    try:
        assert asked.acquire(timeout=120)
        worker = child_of(server.pid, "queues=crawl")
        os.kill(child_of(worker, "crawler.spiders"), signal.SIGKILL)
        assert asked.acquire(timeout=120)
        os.kill(worker, signal.SIGKILL)
        assert asked.acquire(timeout=120)
    finally:
        released.set()

    with on_sqlite.database():
        wait_until(CrawlRun.objects.filter(outcome="done").exists)
        outcomes = list(CrawlRun.objects.order_by("id").values_list("outcome", flat=True))
    assert outcomes == ["interrupted", "interrupted", "done"]
    found = on_sqlite.findings_at_the_end()
    titles = [title for _, _, title in found["articles"] if title.startswith("Tin số")]
    assert sorted(titles) == [f"Tin số {number}" for number in range(1, 7)]
    assert sorted(row[0] for row in found["keywords"]) == [row[0] for row in found["articles"]]
    on_sqlite.wait_until_status_says("A crawl of Báo Mẫu was cut off", "killed by signal 9")
    assert "Crawled bao.example (latest) in" in on_sqlite.log()
