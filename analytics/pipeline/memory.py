"""How a process that analyses looks after its memory."""

import ctypes
import gc
import sys
from functools import _lru_cache_wrapper as Remembering

# A poll stays far below this many remembered answers, and so the next finds them ready.
MOST_REMEMBERED = 150_000
_PACKAGES = "analytics.text.", "analytics.methods.", "analytics.findings."


def collect_seldom() -> None:
    """Spares this process most searches for cycles, which can take a tenth of an analysis."""
    gc.set_threshold(50_000)


def give_back() -> None:
    """Returns what a stage has finished with, so that the stages' peaks do not add up."""
    caches = _word_caches()
    if sum(cache.cache_info().currsize for cache in caches) > MOST_REMEMBERED:
        for cache in caches:
            cache.cache_clear()
        gc.collect()
        gc.freeze()  # what is left is mostly the libraries, and need not be searched again
    # glibc keeps freed memory, and apart for each thread.
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)


def _word_caches() -> set[Remembering]:
    """The functions that remember answers by word or name. Those without a limit hold models."""
    modules = [module for name, module in sys.modules.copy().items() if name.startswith(_PACKAGES)]
    values = [value for module in modules for value in vars(module).copy().values()]
    return {v for v in values if type(v) is Remembering and v.cache_info().maxsize}
