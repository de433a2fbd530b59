"""The product's commands as real processes."""

import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

from django.conf import settings

MANAGE = [sys.executable, str(settings.BASE_DIR / "manage.py")]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "Waited in vain"
        time.sleep(0.2)
    return result


@contextmanager
def serving(*options):
    """Yields the process of `serve` and its address."""
    port = free_port()
    command = [*MANAGE, "serve", "--port", str(port), *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = f"http://127.0.0.1:{port}/"
            assert address in process.stdout.readline()
            yield process, address
        finally:
            process.send_signal(signal.SIGINT)
