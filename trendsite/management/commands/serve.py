import gc
import os
import shlex
import threading
from argparse import ArgumentParser
from contextlib import closing
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management.base import BaseCommand, CommandError
from django.core.wsgi import get_wsgi_application
from django.db import connection
from waitress import create_server

from analytics.findings import warming
from crawler.admin.upload_forms import MAX_MB
from crawler.models.preferences import Singleton
from trendsite import launcher
from trendsite.background import broker, scheduler
from trendsite.web.access import LOOPBACK, is_set_up_as_local

MAX_REQUEST_MB = MAX_MB + 10  # an upload just past its limit still hears why


def web_server(host: str, port: int) -> Any:
    # Only the proxy that the operator names may say who the visitor is, and whether they use HTTPS.
    headers = {"x-forwarded-for", "x-forwarded-proto"}
    proxy = {"trusted_proxy": settings.PROXY, "trusted_proxy_headers": headers}
    options: dict[str, Any] = proxy if settings.PROXY else {}
    # Kept where no proxy is named, since they give one away. Nothing believes what they say.
    options["clear_untrusted_proxy_headers"] = bool(settings.PROXY)
    # Waitress would write a gigabyte to disk for anybody, before asking who they are.
    options["max_request_body_size"] = MAX_REQUEST_MB << 20
    return create_server(get_wsgi_application(), host=host, port=port, threads=8, **options)


def warm_up() -> None:
    with closing(connection):
        warming.warm()
    # What is loaded by now stays, and collecting garbage among it would stall a page for 0.1 s.
    gc.freeze()


class Command(BaseCommand):
    help = "Run the web server, the workers and the scheduler. Ctrl-C stops them all."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")
        parser.add_argument("--no-crawl", action="store_true", help="collect nothing")
        parser.add_argument(
            "--web-only", action="store_true", help="leave the rest to `worker` and `scheduler`"
        )

    def handle(self, *args: Any, host: str, port: int, no_crawl: bool, **options: Any) -> None:
        # Anyone can send "Host: localhost", so that header alone must not open the site.
        if host not in LOOPBACK and is_set_up_as_local():
            raise CommandError(
                f"To listen on {host}, name this machine in TRENDSITE_ALLOWED_HOSTS. "
                "Readers then sign in, unless you also set TRENDSITE_PUBLIC=true."
            )
        try:
            server = web_server(host, port)
        except (OSError, ValueError) as error:
            raise CommandError(
                f"Cannot listen on {host}, port {port}: {error}. Choose another with --port."
            ) from error
        settings.CRAWL = settings.CRAWL and not no_crawl
        stop = launcher.prepare()
        # Reading one of these first creates it, which the status page cannot do on a full disk.
        for preferences in Singleton.__subclasses__():
            preferences.load()

        address = f"[{host}]" if ":" in host else host
        if not os.environ.get("TRENDSITE_URL"):
            name = address if host in LOOPBACK else settings.ALLOWED_HOSTS[0].lstrip(".")
            settings.SITE_URL = os.environ["TRENDSITE_URL"] = f"http://{name}:{port}"

        threading.Thread(target=server.run, daemon=True).start()
        threading.Thread(target=warm_up, daemon=True).start()
        self.greet(address, port)
        if not options["web_only"]:
            threading.Thread(target=scheduler.send_ticks, args=(stop,), daemon=True).start()
        launcher.supervise(stop, [] if options["web_only"] else broker.QUEUES, crawl=settings.CRAWL)

    def greet(self, host: str, port: int) -> None:
        self.stdout.write(f"Trendsite is at http://{host}:{port}/  (Ctrl-C stops it)")
        if not User.objects.filter(is_superuser=True).exists():
            folder = f"DATABASE_URL= TRENDSITE_DATA_DIR={shlex.quote(str(settings.DATA_DIR))} "
            program = "./run" if settings.IN_CHECKOUT else "trendsite"
            command = f"{folder if settings.DEMO else ''}{program} createsuperuser"
            self.stdout.write(f"To create the first admin, run in another terminal: {command}")
        self.stdout.flush()
