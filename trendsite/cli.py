"""The entry point behind `./run` and `manage.py`."""

import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "trendsite.settings"
    program, *arguments = sys.argv
    execute_from_command_line([program, *arguments])
