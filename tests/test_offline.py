"""The guard that keeps the suite on loopback. Its events are only announced: nothing is sent."""

import subprocess
import sys

import pytest

from tests.offline import loopback_only

ANNOUNCE = "import sys; sys.audit('socket.getaddrinfo', 'outlet.example', 80, 0, 0, 0)"


@pytest.fixture
def log(tmp_path, monkeypatch):
    monkeypatch.setenv(loopback_only.LOG_VARIABLE, str(tmp_path / "log"))
    return tmp_path / "log"


def test_only_loopback_passes(log):
    sys.audit("socket.connect", None, ("127.0.0.1", 80))
    with pytest.raises(OSError, match="may not reach"):
        sys.audit("socket.connect", None, ("outlet.example", 80))
    assert log.read_text() == "socket.connect outlet.example\n"


def test_child_processes_are_guarded_too(log):
    assert subprocess.run([sys.executable, "-c", ANNOUNCE], capture_output=True).returncode == 1
    assert log.read_text() == "socket.getaddrinfo outlet.example\n"
