"""When an event broke, judged by the times of its reports."""

import numpy as np

RUSH = 1.5  # days in which outlets take up breaking news
QUIET = 1.0  # days of silence that part it from any earlier report
ENOUGH_REPORTS = 8
LEAST_SHARE = 1 / 4  # of a smaller story's reports
OVER_RUN_UP = 4  # how many times the earlier reports the rush must have


def moment_of_breaking(times: np.ndarray, outlets: np.ndarray) -> float | None:
    """The first report that several outlets rushed after. Times are in days.

    There is none if the reports built up slowly, as they do before a festival or through a debate.
    """
    order = np.argsort(times, kind="stable")
    times, outlets = times[order], outlets[order]
    least = min(ENOUGH_REPORTS, LEAST_SHARE * len(times))
    for start in np.flatnonzero(np.diff(times, prepend=-np.inf) >= QUIET):
        rush = outlets[start : np.searchsorted(times, times[start] + RUSH, "right")]
        if len(rush) >= max(least, OVER_RUN_UP * start) and np.ptp(rush) > 0:
            return float(times[start])
    return None
