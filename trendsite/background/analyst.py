"""Runs analysis in a process of its own, which ends when it is idle and so returns its memory."""

import multiprocessing
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any

import django

IDLE_SECONDS = 60  # a busy site's polls come sooner, and find the libraries loaded
LONG_SECONDS = 30  # a longer job leaves much memory behind, and a new start is little beside it


class Analyst:
    def __init__(self) -> None:
        self._process: ProcessPoolExecutor | None = None
        self._ending = threading.Timer(0, self.end)
        self._lock = threading.RLock()

    def run(self, job: Callable[..., Any], *arguments: Any) -> Any:
        """Runs a module's function there. Raises BrokenProcessPool if the process dies."""
        with self._lock:
            self._ending.cancel()
            # A plain fork would copy the locks and connections of the worker's other threads.
            starter = multiprocessing.get_context("forkserver")
            self._process = self._process or ProcessPoolExecutor(1, starter, _set_up)
            started = time.monotonic()
            try:
                return self._process.submit(job, *arguments).result()
            except BrokenProcessPool:
                self.end()
                raise
            finally:
                is_long = time.monotonic() - started > LONG_SECONDS
                self._ending = threading.Timer(0 if is_long else IDLE_SECONDS, self.end)
                self._ending.daemon = True
                self._ending.start()

    def end(self) -> None:
        with self._lock:
            if self._process:
                self._process.shutdown()
            self._process = None


def _end_with_worker() -> None:
    """A pool's process would wait for jobs for ever after its parent is killed."""
    if worker := multiprocessing.parent_process():
        worker.join()
        os._exit(1)


def _set_up() -> None:
    threading.Thread(target=_end_with_worker, daemon=True).start()
    django.setup()
    from trendsite.background import jobs  # it imports models

    jobs.prepare_process()
