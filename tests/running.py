"""Which tests run, in which process, and what counts as a failure."""

import fcntl
import gc
import os
from functools import wraps
from pathlib import Path

import pytest
from django.db import connection
from numba.core.compiler_lock import global_compiler_lock
from numba.core.dispatcher import Dispatcher

MOST_WORKERS = 6
DATABASE_FIXTURES = {"db", "transactional_db", "live_server"}
# These take the longest, so they start first and no worker is left alone with one at the end.
LONGEST = (
    "tests/faults/",
    "tests/upgrade/",
    "tests/trendsite/demo/",
    "tests/trendsite/test_every_page",
    "tests/trendsite/test_nothing_",
    "tests/trendsite/test_serve",
)


def pytest_addoption(parser):
    parser.addoption("--fail-on-skip", action="store_true", help="a skipped test fails the run")


def pytest_xdist_auto_num_workers(config):
    """None for tests that are named. Otherwise a spare one, since some tests mostly wait."""
    named = config.args_source is pytest.Config.ArgsSource.ARGS
    return 0 if named or config.option.keyword else min(os.cpu_count() + 1, MOST_WORKERS)


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    if connection.vendor != "sqlite":
        left_out = [item for item in items if item.get_closest_marker("sqlite_only")]
        config.hook.pytest_deselected(items=left_out)
        items[:] = [item for item in items if item not in left_out]
    for item in items:
        if DATABASE_FIXTURES & set(item.fixturenames) or item.get_closest_marker("django_db"):
            item.add_marker("database")
        if "chromium" in item.fixturenames:
            item.add_marker("browser")
        # A group stays in one worker, which then builds its fixtures and starts Chromium once.
        if not item.get_closest_marker("xdist_group"):
            place = item.path.relative_to(config.rootpath)
            item.add_marker(pytest.mark.xdist_group(f"{place.parent.name}-{place.stem}"))
    yield
    if hasattr(config, "workerinput"):
        items.sort(key=lambda item: not item.nodeid.startswith(LONGEST))


def pytest_collection_finish():
    gc.freeze()  # every library is loaded by now, and need not be searched for garbage again
    gc.set_threshold(50_000)


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.option.fail_on_skip and reporter and reporter.stats.get("skipped"):
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED


def pytest_configure(config):
    if hasattr(config, "workerinput"):
        Dispatcher.compile = in_turns(Dispatcher.compile)


def in_turns(compile):
    """One worker compiles a kernel while the others wait, and then find it in numba's cache.

    Nothing is compiled twice, and no two workers write one kernel's index at once.
    """
    locks = Path(os.environ["NUMBA_CACHE_DIR"]) / "locks"
    locks.mkdir(parents=True, exist_ok=True)
    held = set()

    @wraps(compile)
    def compile_in_turn(kernel, signature):
        name = f"{kernel.py_func.__module__}.{kernel.py_func.__qualname__}"
        with global_compiler_lock:
            if name in held or name.startswith("numba."):  # its own are not cached
                return compile(kernel, signature)
            with (locks / name).open("w") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)
                held.add(name)
                try:
                    return compile(kernel, signature)
                finally:
                    held.remove(name)

    return compile_in_turn
