"""Serves a fictional outlet on a free loopback port."""

from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import Any

from trendsite.demo.site import Site


class Server(ThreadingHTTPServer):
    request_queue_size = 64  # a crawl opens all its connections at once

    def __init__(self, site: Site) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.site = site

    def start(self) -> str:
        """Answers until this process ends, and returns the site's address."""
        Thread(target=self.serve_forever, daemon=True).start()
        return f"http://127.0.0.1:{self.server_port}"


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Server

    def handle(self) -> None:
        # A crawl that is stopped drops its connections.
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self) -> None:
        answer = self.server.site.get(self.path)
        content = answer.text.encode()
        self.send_response(answer.status)
        self.send_header("Content-Type", f"{answer.content_type}; charset=utf-8")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, format: str, *args: Any) -> None:
        """Logs nothing, since thousands of requests would bury the demo's progress."""
