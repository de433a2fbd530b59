"""Redis, PostgreSQL or the disk gives out while an archive is being analysed."""

import json
import shutil

from crawler.models import Article
from tests.faults import findings
from tests.faults.servers import small_disk
from tests.processes import wait_until


def health(installation):
    return json.loads(installation.get("/health")[1])


def outdate_everything(installation):
    """Work that only a new message can start."""
    with installation.database():
        Article.objects.update(changed=True)


def test_redis_is_down_at_the_start_then_restarted_then_emptied(on_services, redis, undisturbed):
    redis.stop()
    on_services.pause_in("keywords")
    on_services.serve()
    on_services.wait_until_status_says("Something needs a look", "Redis cannot be used")
    assert health(on_services)["queue"] == "down" and "Traceback" not in on_services.log()

    def recovers(times_emptied):
        assert on_services.findings_at_the_end() == undisturbed
        wait_until(lambda: on_services.log().count("has lost its messages") == times_emptied)

    redis.start()
    wait_until(lambda: on_services.paused_in("keywords") and health(on_services)["queue"] == "ok")
    redis.stop()
    on_services.let_go("keywords")
    redis.start()
    recovers(1)

    redis.stop()
    on_services.wait_until_status_says("Redis cannot be used")
    status, page = on_services.get("/articles/?from=2025-06-14&to=2025-06-14")
    assert status == 200 and any(title in page for _, _, title in undisturbed["articles"])
    outdate_everything(on_services)
    redis.start()
    recovers(2)

    redis.client.flushall()
    outdate_everything(on_services)
    recovers(3)
    on_services.wait_until_status_says("Redis could not be used", "Redis was emptied")


def test_postgresql_is_restarted_in_the_middle_of_a_write(on_services, postgres, undisturbed):
    on_services.pause_in("stories")
    on_services.serve()
    wait_until(lambda: on_services.paused_in("stories"))
    postgres.stop()
    try:
        on_services.let_go("stories")
        wait_until(lambda: "analyse_fresh was cut off" in on_services.log())
        wait_until(lambda: "Work is held up by the database" in on_services.log())
        for path in ("/", "/status/", "/api/status"):
            status, text = on_services.get(path)
            assert status == 503 and "The database cannot be reached" in text
        assert health(on_services) == {"database": "down"}
    finally:
        postgres.start()

    assert on_services.findings_at_the_end() == undisturbed
    on_services.wait_until_status_says(
        "The database could not be reached", "“Grouping stories” was cut off"
    )
    # Each of the web server's threads had a connection from before.
    assert {on_services.get("/")[0] for _ in range(16)} == {200}


def test_the_disk_fills_up(on_sqlite, archive, undisturbed):
    with small_disk(on_sqlite.folder / "data") as disk:
        shutil.copy(archive, disk.outside)
        on_sqlite.pause_in("words")
        on_sqlite.serve(prefix=disk.inside)
        wait_until(lambda: on_sqlite.paused_in("words"))
        disk.fill()
        on_sqlite.let_go("words")
        wait_until(lambda: "database or disk is full" in on_sqlite.log())
        on_sqlite.wait_until_status_says("Something needs a look", "The disk is full")
        assert on_sqlite.get("/")[0] == 200 and health(on_sqlite)["disk"] == "full"

        disk.make_room()
        wait_until(on_sqlite.is_through)
        on_sqlite.wait_until_status_says("The disk was full")
        on_sqlite.stop()
        for file in disk.outside.glob("trendsite.sqlite3*"):
            shutil.copy(file, disk.folder)
    with on_sqlite.database():
        assert findings.of_fresh_stages() == undisturbed
