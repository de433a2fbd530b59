"""The product's settings, on a scratch data folder."""

import atexit
import os
import shutil
import sys
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

scratch = tempfile.mkdtemp(prefix="trendsite-tests-")
atexit.register(shutil.rmtree, scratch, ignore_errors=True)
for name in [name for name in os.environ if name.startswith("TRENDSITE_")]:
    del os.environ[name]
os.environ["TRENDSITE_DATA_DIR"] = scratch
if not os.getenv("PYTEST_XDIST_WORKER"):
    os.environ["SHARED_BY_WORKERS"] = scratch
os.environ.setdefault("NUMBA_CACHE_DIR", str(Path(__file__).parents[1] / ".numba_cache"))
# The tests fill the cores by themselves, and start hundreds of processes that import the same code.
os.environ["OMP_NUM_THREADS"] = "1"
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
if (worker := os.getenv("PYTEST_XDIST_WORKER")) and os.getenv("REDIS_URL"):
    own_database = "/" + worker.removeprefix("gw")
    os.environ["REDIS_URL"] = urlsplit(os.environ["REDIS_URL"])._replace(path=own_database).geturl()

from trendsite.settings import *  # noqa: E402, F403
from trendsite.settings import DATABASES, LOOPBACK_HOSTS  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, so that the processes a test starts can open it too.
    DATABASES["default"]["TEST"] = {"NAME": f"{scratch}/test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
LANGUAGE_CODE = "en"
LOOPBACK_HOSTS = [*LOOPBACK_HOSTS, "testserver"]  # Django adds this one to the allowed hosts
WHITENOISE_AUTOREFRESH = True  # or each test's client would first list every static file
