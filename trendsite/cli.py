"""The entry point behind `./run` and `manage.py`."""

import io
import os
import re
import sys
from pathlib import Path

import django
from django.core.management import execute_from_command_line
from django.utils import translation

from trendsite import schema

# These need no `migrate` first.
NEED_TABLES = {
    "backup",
    "restore",
    "serve",
    "add_source",
    "crawl",
    "import_articles",
    "analyze",
    "export",
    "createsuperuser",
}
HELP = {"-h", "--help"}


def main() -> None:
    program, *arguments = sys.argv
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in HELP):
        arguments.insert(0, "serve")
    if arguments[0] == "test":
        run_tests(arguments[1:])
    if arguments[0] == "cluster":
        # Django would take the value of `--settings` for the name of its own settings module.
        arguments = [re.sub(r"^--settings(?==|$)", "--preset", word) for word in arguments]
    for stream in (sys.stdout, sys.stderr):  # they carry Vietnamese, whatever the locale
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    os.environ["DJANGO_SETTINGS_MODULE"] = "trendsite.settings"
    if HELP.isdisjoint(arguments):
        prepare(arguments[0])
        if arguments[0] in NEED_TABLES - {"serve"}:
            arguments.insert(1, "--skip-checks")  # they load every page, which takes a second
    execute_from_command_line([program, *arguments])


def prepare(command: str) -> None:
    if command == "backup":
        schema.require_installation()
    django.setup()
    # Every command speaks English. Django's own would mix it with the site's language.
    translation.activate("en")
    if command in NEED_TABLES:
        schema.ensure_current()


def run_tests(arguments: list[str]) -> None:
    # Before Django loads any settings, so that the tests cannot touch the real data folder.
    os.environ.pop("DJANGO_SETTINGS_MODULE", None)
    os.chdir(Path(__file__).parents[1])
    os.execv(sys.executable, [sys.executable, "-m", "pytest", *arguments])
