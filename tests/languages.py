"""Finds Vietnamese that an English page has not marked as such."""

import re

import lxml.html
from django.utils import translation

from analytics.text.provinces import PROVINCES
from crawler.models import Source

VIETNAMESE = re.compile("[à-ãè-êìíò-õùúýăđĩũơưạ-ỹ]", re.IGNORECASE)
TEXTS = "//body//text()[not(ancestor::script or ancestor::*[@lang][1][@lang='vi'])]"


def unmarked(html):
    """Leaves out the names of outlets and provinces, and the site's own sentences."""
    names = sorted([*Source.objects.values_list("name", flat=True), *PROVINCES], key=len)
    same_in_english = re.compile("|".join(map(re.escape, reversed(names))))
    texts = lxml.html.fromstring(html).xpath(TEXTS)
    found = [text.strip() for text in texts if VIETNAMESE.search(same_in_english.sub("", text))]
    with translation.override("vi"):
        return [text for text in found if translation.gettext(text) == text]
