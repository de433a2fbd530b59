"""When an event broke, judged by the times of its reports."""

import numpy as np

RUSH = 1.5  # days in which outlets take up breaking news
QUIET = 1.0  # days of silence that part it from any earlier report
SHORTEST_QUIET = 0.5  # this will do if ENOUGH_REPORTS then come in less time than it lasted
ENOUGH_REPORTS = 8
LEAST_SHARE = 1 / 4  # of a smaller story's reports
OVER_RUN_UP = 4  # how many times the earlier reports the rush must have


def moment_of_breaking(times: np.ndarray, outlets: np.ndarray) -> float | None:
    """The report that several outlets rushed after. Times are in days.

    There is none if the reports built up slowly, as they do before a festival or through a debate.
    """
    order = np.argsort(times, kind="stable")
    times, outlets = times[order], outlets[order]
    least = min(ENOUGH_REPORTS, LEAST_SHARE * len(times))
    silence = np.diff(times, prepend=-np.inf)
    haste = np.append(times, [np.inf] * ENOUGH_REPORTS)[ENOUGH_REPORTS - 1 : -1] - times
    # The latest comes first: it can pass only by dwarfing everything before it.
    for start in np.flatnonzero(silence >= np.clip(haste, SHORTEST_QUIET, QUIET))[::-1]:
        rush = outlets[start : np.searchsorted(times, times[start] + RUSH, "right")]
        if len(rush) >= max(least, OVER_RUN_UP * start) and np.ptp(rush) > 0:
            return float(times[start])
    return None
