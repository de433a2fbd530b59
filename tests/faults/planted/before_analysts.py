"""Runs in the process that analysts are forked from, so that each of them starts at once.

`tests/trendsite/test_serve.py` has analysts that start from nothing.
"""

import django

django.setup()

import plants  # noqa: E402

from analytics.text import segmentation  # noqa: E402

segmentation.segment(["Tin mới"])  # loads numba and the model
if (plants.FAULTS / "poison").exists():
    plants.poison()
