"""Runs a spider in a process of its own, so that a hang or a crash costs one run and no more."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
from pathlib import Path
from time import monotonic
from typing import Any

from django.conf import settings
from django.utils.translation import get_language
from django.utils.translation import gettext_noop as _

from common.problems import Problem

STOPPED_ON_PURPOSE = (-signal.SIGINT, -signal.SIGTERM)


class Crashed(Exception):
    pass


class Killed(Crashed):
    pass


class Interrupted(Exception):
    pass


def run_job(name: str, seconds: float, stop: threading.Event | None = None, **job: Any) -> Any:
    """Call the function of this name in `crawler.spiders.jobs`, and return its answer."""
    paths = [str(Path(__file__).parents[1]), os.environ.get("PYTHONPATH", "")]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, paths))}
    command = [sys.executable, "-P", "-m", "crawler.spiders"]
    with (
        tempfile.TemporaryFile() as answer,
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=answer, env=environment) as child,
    ):
        assert child.stdin
        job |= {"name": name, "mirrors": settings.MIRRORS, "language": get_language()}
        child.stdin.write(json.dumps(job).encode())
        child.stdin.write(b"\n")
        child.stdin.flush()
        try:
            _wait(child, seconds, stop or threading.Event())
        finally:
            child.kill()
        answer.seek(0)
        return json.load(answer)


def _wait(child: subprocess.Popen[bytes], seconds: float, stop: threading.Event) -> None:
    deadline = monotonic() + seconds
    while child.poll() is None:
        if stop.wait(0.05):
            raise Interrupted
        if monotonic() > deadline:
            code = _("The crawler was stopped after %(seconds)s seconds")
            raise Crashed(Problem(code, seconds=round(seconds)))
    if child.returncode in STOPPED_ON_PURPOSE:
        raise Interrupted
    if child.returncode < 0:
        code = _("The crawler was killed by signal %(signal)s")
        raise Killed(Problem(code, signal=-child.returncode))
    if child.returncode:
        code = _("The crawler ended with status %(status)s; see the log")
        raise Crashed(Problem(code, status=child.returncode))
