"""Host names, as they are compared."""


def bare(host: str) -> str:
    """The name that a site's desktop and mobile hosts share."""
    host = host.lower()
    prefix, _, rest = host.partition(".")
    return rest if prefix in ("www", "m") and "." in rest else host
