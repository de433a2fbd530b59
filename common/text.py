"""Text from outside, made fit to store."""

import re

# PostgreSQL refuses NUL, UTF-8 has no lone surrogates, and spreadsheets refuse the other controls.
UNSTORABLE = re.compile("[\x00-\x08\x0e-\x1b\ud800-\udfff]")


def storable(value: str) -> str:
    return UNSTORABLE.sub("", value)
