"""Text from outside, made fit to store."""

import re

# PostgreSQL refuses NUL, UTF-8 has no lone surrogates, and spreadsheets refuse the other controls.
UNSTORABLE = re.compile("[\x00-\x08\x0e-\x1b\ud800-\udfff]")
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def storable(value: str) -> str:
    return value if value.isprintable() else UNSTORABLE.sub("", value)


def fit_for_xml(value: str) -> str:
    """Removes the characters that XML forbids even when escaped, since one spoils a file."""
    return NOT_IN_XML.sub("", value)
