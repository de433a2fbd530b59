"""Refuses, and records, any attempt to reach or look up an address other than loopback."""

import ipaddress
import os
import sys
from pathlib import Path

LOG_VARIABLE = "LOOPBACK_ONLY_LOG"


def is_loopback(host):
    name = host.decode() if isinstance(host, bytes) else host
    try:
        return ipaddress.ip_address(name).is_loopback
    except ValueError:
        return name in (None, "", "localhost")


def audit(event, arguments):
    if event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    elif event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    else:
        return
    if not is_loopback(host):
        # Recorded as well as raised, because a crawler expects connections to fail.
        with Path(os.environ[LOG_VARIABLE]).open("a") as log:
            print(event, host, file=log)
        raise OSError(f"The tests may not reach {host}")


def install():
    sys.addaudithook(audit)
