"""Measures every target for speed and memory, and prints them as a Markdown table.

    python -m benchmarks.speed DATA_FOLDER [--postgresql URL] [--only PART ...] [--keep FOLDER]

Nothing else should be running. It takes about 25 minutes on two cores. With `--postgresql` it also
builds a million articles there, which takes about 45 more, and only once with `--keep`.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from benchmarks.speed.targets import PARTS, Bench


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("--postgresql", metavar="URL", default="", help="a server for the million")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--keep", type=Path, help="keep the analysed archives here, and reuse them")
    parser.add_argument("--check", action="store_true", help="also look for false rises")
    options = parser.parse_args()
    print("| Work | Target | Measured | |\n|---|--:|--:|---|", flush=True)
    notes, missed = [], False
    for name in options.only:
        with tempfile.TemporaryDirectory() as folder:
            bench = Bench(
                options.data.resolve(),
                Path(folder),
                options.keep and options.keep.resolve(),
                options.postgresql,
                options.check,
            )
            figures, note = PARTS[name](bench)
        print(*figures, sep="\n", flush=True)
        notes.append(note)
        missed |= any(figure.verdict == "missed" for figure in figures)
    print("", *filter(None, notes), sep="\n\n")
    sys.exit(missed)


if __name__ == "__main__":
    main()
