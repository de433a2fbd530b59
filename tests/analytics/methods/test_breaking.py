import numpy as np
import pytest

from analytics.methods.breaking import moment_of_breaking

RUSH = [5 + hour / 24 for hour in range(8)]


@pytest.mark.parametrize(
    ("times", "moment"),
    [
        (RUSH, 5),
        ([0, *RUSH], 5),
        ([4.6, *RUSH], 4.6),
        ([4.2, *RUSH], 5),
        ([4.2, *RUSH[:4]], 4.2),
        ([0, 2, 2.2], None),
        (range(20), None),
        ([], None),
    ],
    ids=[
        "a rush",
        "a run-up",
        "by night",
        "an eve",
        "a scoop",
        "perhaps a scoop",
        "a slow build",
        "nothing",
    ],
)
def test_an_event_breaks_with_a_rush_of_reports(times, moment):
    times = np.array(times, float)[::-1]
    assert moment_of_breaking(times, np.arange(len(times)) % 2) == moment


def test_one_outlet_is_no_rush():
    assert moment_of_breaking(np.array(RUSH), np.ones(8)) is None
