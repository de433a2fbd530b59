"""Fills an empty database and serves it, by the commands that a real installation uses."""

import os

from django.conf import settings
from django.core.management import call_command

from common import clock
from trendsite import schema
from trendsite.demo import desk, inbox, newsroom, sources
from trendsite.demo.outlets import OUTLETS
from trendsite.demo.server import Server
from trendsite.demo.site import Site


def run(port: int) -> None:
    start = clock.now()
    say(f"All news in this demo is fictional. It starts afresh each time, in {settings.DATA_DIR}.")
    pieces = newsroom.write(start)
    mirrors = {outlet.host: Server(Site(outlet, pieces, clock.now)).start() for outlet in OUTLETS}
    mirrors[inbox.HOST] = inbox.start()
    settings.MIRRORS = mirrors
    os.environ["TRENDSITE_MIRRORS"] = ",".join(f"{host}={url}" for host, url in mirrors.items())
    schema.ensure_current()
    sources.create(start.date())
    desk.settle_names()
    desk.save_report(start.date())

    published = sum(piece.published <= start for piece in pieces)
    say(f"\nCrawling {published:,} articles from {len(OUTLETS)} outlets on this machine.")
    call_command("crawl", since=newsroom.first_day(start))
    say("\nAnalysing them. The first time, this also compiles the methods.")
    call_command("analyze")
    say(f"\nAlerts sent to the webhook https://{inbox.HOST}/ are printed here.")
    call_command("serve", port=port)


def say(message: str) -> None:
    print(message, flush=True)
