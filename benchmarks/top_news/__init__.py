"""The front page: its labels, its training and its measures, on the installation that is set."""

import os

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "trendsite.settings"
django.setup()
