from datetime import timedelta

FIRST_WAIT = timedelta(minutes=5)


def backoff(failures: int, cap: timedelta = timedelta(hours=2)) -> timedelta:
    """How long to wait after this many failures in a row: doubling, up to the cap, for ever."""
    return min(FIRST_WAIT * 2 ** min(failures - 1, 20), cap) if failures else timedelta()
