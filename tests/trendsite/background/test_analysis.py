"""When the deaths of the analysis start a search for the article that kills it."""

from collections import Counter
from unittest.mock import Mock

import pytest

from trendsite.background import analysis
from trendsite.background.analyst import ProcessEnded


@pytest.mark.parametrize(("left_undone", "searches"), [(["stories"], 1), ([], 0)])
def test_a_run_that_passes_over_the_dead_ones_work_is_no_recovery(
    db, monkeypatch, left_undone, searches
):
    runs = Mock(side_effect=[ProcessEnded, None, ProcessEnded])
    monkeypatch.setattr(analysis, "_kept", Mock(run=runs))
    monkeypatch.setattr(analysis, "_deaths", Counter())
    monkeypatch.setattr(analysis, "_set_aside_killers", search := Mock())
    monkeypatch.setattr(analysis.runner, "fresh_work", lambda: left_undone)
    for _tick in range(3):
        analysis.run_fresh()
    assert search.call_count == searches
