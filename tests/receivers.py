"""A mail server and a webhook on loopback, and the tick with its tasks run on the spot."""

import email
import email.policy
import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from aiosmtpd.controller import Controller

from tests.processes import free_port
from trendsite.background import tasks

HOOKS = "https://hooks.example"


class Webhook:
    """`answers[path]` is a status, (status, location), or a call that returns either."""

    def __init__(self, host="127.0.0.1"):
        self.answers, self.tried, self.taken = {}, [], []
        hook = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                hook.tried.append((self.path, self.headers["Idempotency-Key"]))
                answer = hook.answers.get(self.path, 200)
                answer = answer() if callable(answer) else answer
                status, location = answer if isinstance(answer, tuple) else (answer, "")
                if status == 200:
                    hook.taken.append(message)
                self.send_response(status)
                self.send_header("Location", location)
                self.end_headers()

            def log_message(self, *_):
                pass

        self.server = ThreadingHTTPServer((host, 0), Handler)
        self.address = f"http://{host}:{self.server.server_port}"
        threading.Thread(target=self.server.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self.server.shutdown()
        self.server.server_close()


@pytest.fixture
def webhook(settings):
    hook = Webhook()
    settings.MIRRORS = {**settings.MIRRORS, "hooks.example": hook.address}
    yield hook
    hook.close()


@pytest.fixture
def letters(settings, monkeypatch):
    """What a real mail server has received."""
    received = []

    class Mailbox:
        async def handle_DATA(self, server, session, envelope):
            received.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
            return "250 OK"

    port = free_port()
    # Both ends would look this machine's own name up.
    monkeypatch.setattr(socket, "getfqdn", lambda *_: "localhost")
    server = Controller(Mailbox(), "127.0.0.1", port, ready_timeout=60)
    server.start()
    settings.EMAIL_URL = f"smtp://127.0.0.1:{port}"
    settings.EMAIL_BACKEND = "common.mail.Backend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", port
    yield received
    server.stop()


@pytest.fixture
def tick(settings, monkeypatch):
    """Without crawls and nights, and with every task delivered twice."""
    settings.CRAWL = False
    monkeypatch.setattr(tasks.broker, "prune", lambda: None)
    monkeypatch.setattr(tasks.analyse_nightly, "delay", lambda: None)
    monkeypatch.setattr(tasks.analysis, "run_fresh", tasks.runner.run_fresh)
    for task in (tasks.analyse_fresh, tasks.check_watches, tasks.send_messages):
        monkeypatch.setattr(task, "delay", lambda run=task.run: (run(), run()))
    return tasks.tick.run


@pytest.fixture
def reader(django_user_model):
    return django_user_model.objects.create_user("an", "an@bao.example", "mat-khau")
