"""Gives the tests what numba compiled for a copy of this code: reuse_compiled.py COPY ITS_CACHE.

numba files its cache by the source's folder, and checks each entry against the source's content.
"""

import shutil
import sys
from pathlib import Path

from numba.core.caching import UserProvidedCacheLocator

ROOT = Path(__file__).resolve().parents[1]
filed_under = UserProvidedCacheLocator.get_suitable_cache_subpath

copy, cache = (Path(argument).resolve() for argument in sys.argv[1:])
for package in copy.rglob("__init__.py"):
    compiled = cache / filed_under(str(package))
    if compiled.exists():
        own = ROOT / ".numba_cache" / filed_under(str(ROOT / package.relative_to(copy)))
        shutil.copytree(compiled, own, dirs_exist_ok=True)
