"""Celery's command line, as a process that cannot outlive the launcher that started it."""

import os
import signal
import threading
import warnings

from celery.__main__ import main
from celery.exceptions import SecurityWarning


def end_with_launcher(pipe: int) -> None:
    # The launcher never writes, so this returns only when it has gone, however it went.
    os.read(pipe, 1)
    os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    threading.Thread(target=end_with_launcher, args=(os.dup(0),), daemon=True).start()
    warnings.simplefilter("ignore", SecurityWarning)  # about root; the launcher says it once
    main()
