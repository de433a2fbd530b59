"""Host names, as they are compared."""

PREFIXES = ("www", "m", "amp")


def bare(host: str) -> str:
    """The name that a site's desktop, mobile and AMP hosts share."""
    host = host.lower()
    prefix, _, rest = host.partition(".")
    return rest if prefix in PREFIXES and "." in rest else host
