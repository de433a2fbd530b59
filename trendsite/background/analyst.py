"""Runs analysis in a process of its own, which ends when it is idle and so returns its memory.

It is a process and a pipe. A pool's named semaphores would outlive a launcher that kills it.
"""

import multiprocessing
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

import django

IDLE_SECONDS = 60  # a busy site's polls come sooner, and find the libraries loaded
LONG_SECONDS = 30  # a longer job leaves much memory behind, and a new start is little beside it


class ProcessEnded(Exception):
    """The process was killed, or its job raised. The log says which."""


class Analyst:
    def __init__(self) -> None:
        self._pipe: Connection | None = None
        self._ending = threading.Timer(0, self.end)
        self._lock = threading.RLock()

    def run(self, job: Callable[..., object], *arguments: Any) -> None:
        """Runs a module's function there. Raises ProcessEnded unless it returns."""
        with self._lock:
            self._ending.cancel()
            self._pipe = pipe = self._pipe or _start()
            started = time.monotonic()
            try:
                pipe.send((job, arguments))
                pipe.recv()
            except (EOFError, OSError):
                self.end()
                raise ProcessEnded("The process ended, perhaps for lack of memory.") from None
            is_long = time.monotonic() - started > LONG_SECONDS
            self._ending = threading.Timer(0 if is_long else IDLE_SECONDS, self.end)
            self._ending.daemon = True
            self._ending.start()

    def end(self) -> None:
        with self._lock:
            if self._pipe:
                self._pipe.close()
            self._pipe = None


def _start() -> Connection:
    # A plain fork would copy the locks and connections of the worker's other threads.
    context = multiprocessing.get_context("forkserver")
    ours, theirs = context.Pipe()
    with theirs:
        context.Process(target=_take_jobs, args=(theirs,), daemon=True).start()
    return ours


def _take_jobs(pipe: Connection) -> None:
    """Works until the other end of the pipe is closed, as it is when the worker dies."""
    django.setup()
    from trendsite.background import jobs  # it imports models

    jobs.prepare_process()
    with suppress(EOFError, ConnectionError):
        while True:
            job, arguments = pipe.recv()
            job(*arguments)
            pipe.send(None)
