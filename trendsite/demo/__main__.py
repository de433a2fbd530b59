"""Runs the demo in a process of its own: python -m trendsite.demo DATA_FOLDER PORT.

Settings are read once, from the environment. A new process can put the demo's own in place first,
so that neither it nor its children ever learn where the real database is.
"""

import fcntl
import os
import signal
import sys
from pathlib import Path
from typing import TextIO

import django
from django.core.management import CommandError

REAL_INSTALLATION = ("DATABASE_URL", "REDIS_URL", "CELERY_", "TRENDSITE_")


def main(data_folder: str, port: str) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    folder = Path(data_folder) / "demo"
    with claim(folder):
        # Its news is timed to end now, so the last demo's would only be the same news again.
        for file in folder.glob("*.sqlite3*"):
            file.unlink()
        for name in [name for name in os.environ if name.startswith(REAL_INSTALLATION)]:
            del os.environ[name]
        os.environ.update(TRENDSITE_DEMO="true", TRENDSITE_DATA_DIR=str(folder))
        django.setup()
        from trendsite.demo import steps  # it imports models

        steps.run(int(port))


def claim(folder: Path) -> TextIO:
    """Locks the folder. The lock file also marks it as a demo's."""
    marker = folder / "demo.lock"
    folder.mkdir(mode=0o700, exist_ok=True)
    if not marker.exists() and any(folder.iterdir()):
        raise CommandError(f"{folder} holds files that no demo made. Move them, and try again.")
    lock = marker.open("w")
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        lock.close()
        raise CommandError("The demo is already running. Stop it first with Ctrl-C.") from None
    return lock


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except CommandError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Stopped.")
