"""Twenty readers while `serve` takes in the stream, crawls and runs the nightly job.

    python -m benchmarks.speed.readers DATA_FOLDER [--port 8765] [--seconds 180]

No request may fail, nothing may log "database is locked", and an article published meanwhile must
have its keywords and its story within a minute. It crawls only if TRENDSITE_MIRRORS is set.
"""

import argparse
import os
import random
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import urlopen

from benchmarks import installation

installation.start()

from django.conf import settings

from analytics.store import table
from analytics.store.scope import Scope
from analytics.store.story_columns import story_columns
from common import clock
from crawler.models import Article, Source
from crawler.outlets.fields import ArticleFields
from crawler.store import store

READERS = 20
PAUSE_SECONDS = 3
BETWEEN_ARTICLES = 15  # seconds, in which the archive gets its whole turns
ADDRESSES = [
    *["/", "/?day=2025-11-06", "/stories/", "/bursts/", "/topics/", "/themes/", "/status/"],
    *["/keyword/?q=bão", "/search/?q=việt nam", "/compare/?q=bão&q=lũ", "/articles/"],
]


def read(site: str, seed: int, end: float) -> Counter[object]:
    chance = random.Random(seed)
    answers: Counter[object] = Counter()
    while time.monotonic() < end:
        time.sleep(chance.uniform(0, 2 * PAUSE_SECONDS))
        try:
            with urlopen(site + quote(chance.choice(ADDRESSES), "/?=&"), timeout=120) as answer:
                answer.read()
                answers[answer.status] += 1
        except HTTPError as error:
            answers[error.code] += 1
        except OSError as error:
            answers[repr(error)] += 1
    return answers


def publish(number: int, end: float) -> str:
    """How long a new article takes to reach the table that pages read, with its story."""
    source, _ = Source.objects.get_or_create(name="Tin", host="tin.example", paused=True)
    url, started = f"https://tin.example/{number}", time.monotonic()
    title = f"Cầu số {number} qua sông Hồng thông xe"
    store(source, [ArticleFields(url=url, title=title, published=clock.now())])
    article = Article.objects.get(url=url)
    while time.monotonic() < end:
        time.sleep(1)
        today = table.load(Scope.of_days(clock.today(), clock.today()))
        if story_columns(today).story[today.id == article.id].any():
            return f"{time.monotonic() - started:.0f} s"
    return f"not in the last {time.monotonic() - started:.0f} s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--port", default="8765")
    parser.add_argument("--seconds", type=int, default=180)
    options = parser.parse_args()
    log = settings.DATA_DIR / "log"
    with ExitStack() as running, log.open("a") as output:

        def start(*command: str) -> None:
            manage = [sys.executable, "-m", "django", *command]
            process = running.enter_context(subprocess.Popen(manage, stdout=output, stderr=output))
            running.callback(process.terminate)

        crawl = [] if os.environ.get("TRENDSITE_MIRRORS") else ["--no-crawl"]
        start("serve", "--port", options.port, *crawl)
        start("import_articles", *map(str, sorted(options.data.glob("stream/*.jsonl.gz"))))
        while "Trendsite is at" not in log.read_text():
            time.sleep(1)
        end = time.monotonic() + options.seconds
        with ThreadPoolExecutor(READERS) as pool:
            site = f"http://127.0.0.1:{options.port}"
            readers = [pool.submit(read, site, seed, end) for seed in range(READERS)]
            number, night = 0, end - options.seconds / 2
            while time.monotonic() < end:
                if time.monotonic() > night:
                    start("analyze")
                    night = end
                number += 1
                print(f"A new article has its story: {publish(number, end)}", flush=True)
                time.sleep(BETWEEN_ARTICLES)
        print("Answers:", dict(sum((reader.result() for reader in readers), Counter())))
    print(f"Stored: {Article.objects.count():,} articles. The log:")
    print(
        "\n".join(line for line in log.read_text().splitlines() if "Task queue depth" not in line)
    )


if __name__ == "__main__":
    main()
