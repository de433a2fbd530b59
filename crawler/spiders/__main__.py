"""The process that `crawler.process` starts: a job on standard input, its answer on output."""

import asyncio
import json
import os
import signal
import sys
import threading
from typing import Any

import django
from django.conf import settings
from django.utils import translation


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    job = json.loads(sys.stdin.readline())
    threading.Thread(target=end_with_parent, daemon=True).start()
    django.setup()
    settings.MIRRORS = job.pop("mirrors")
    translation.activate(job.pop("language") or settings.LANGUAGE_CODE)

    from crawler.spiders import jobs

    answer: Any = asyncio.run(getattr(jobs, job.pop("name"))(**job))
    json.dump(answer, sys.stdout)


def end_with_parent() -> None:
    """Exits when the parent does. It holds the source's lease, which a crawl needs."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    main()
