"""The product's commands as real processes."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from itertools import cycle, islice

from django.conf import settings

MANAGE = [sys.executable, str(settings.BASE_DIR / "manage.py")]

# Each worker has its own hundred, below those that the system hands out. So nobody takes a port
# between its choice and the start of its server.
PORTS = cycle(20_000 + os.getpid() % 100 * 100 + number for number in range(100))


def free_port():
    for port in islice(PORTS, 100):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise AssertionError("No port is free")


def wait_until(condition, seconds=240):
    """Asks less often as time goes by, since asking takes the cores from the work."""
    start = time.monotonic()
    while not (result := condition()):
        waited = time.monotonic() - start
        assert waited < seconds, "Waited in vain"
        time.sleep(min(0.05 + waited / 5, 0.5))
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
