"""Judges and trains storylines, on an installation that holds the analysed stream."""

import os

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "trendsite.settings"
django.setup()
