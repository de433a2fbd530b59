"""Where an installation keeps its files. It can be asked before the settings create the folder."""

import os
from pathlib import Path

from platformdirs import user_data_path

BASE_DIR = Path(__file__).resolve().parent.parent
# A wheel carries templates/ and static/ inside this package, where Django finds them by itself.
IN_CHECKOUT = not (BASE_DIR / "trendsite" / "templates").exists()
DATABASE_FILE = "trendsite.sqlite3"


def path() -> Path:
    usual = BASE_DIR / "data" if IN_CHECKOUT else user_data_path("trendsite")
    return Path(os.getenv("TRENDSITE_DATA_DIR") or usual).resolve()
