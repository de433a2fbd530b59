"""Prints a Markdown table of every stage, page, API route, command and export.

    python -m benchmarks.speed DATA_FOLDER [--postgresql URL] [--sizes SIZE ...] [--keep FOLDER]

Targets. Pages and API: 100 ms on the stream and 250 ms at a million, or 600 ms there for very
common words. A night: a minute and 2 GB, and at a million 1.5 times its time at 100,000.
"""

import argparse
import json
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from benchmarks.speed.parts import PARTS, Sections
from benchmarks.speed.site import Site

TENTH = "100000"  # only for its night, which that of the million is held against
SIZES = ["demo", "stream", TENTH, "1000000"]


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("--postgresql", metavar="URL", help="a server on which to make databases")
    parser.add_argument("--sizes", nargs="+", default=SIZES, help="demo, stream or a number")
    parser.add_argument(
        "--keep", type=Path, help="keep installations and figures here, and go on from them"
    )
    parser.add_argument(
        "--only", nargs="*", choices=PARTS, help="with --keep: measure just these, even if kept"
    )
    return parser.parse_args()


def measure(site: Site, data: Path, size: str, only: list[str] | None) -> Sections:
    file = site.folder / "figures.json"
    kept: dict[str, Sections] = json.loads(file.read_text()) if file.exists() else {}
    for name, part in PARTS.items():
        usual = name not in kept and (size != TENTH or name in ("build", "night"))
        if usual if only is None else name in only:
            print(f"{site.folder.name}: {name}", file=sys.stderr)
            if not site.folder.exists():
                site.create()
            kept[name] = part(site, data, size)
            file.write_text(json.dumps(kept))
    sections: Sections = {}
    for found in kept.values():
        for title, rows in found.items():
            sections.setdefault(title, {}).update(rows)
    return sections


def show(columns: dict[str, Sections]) -> None:
    for title in dict.fromkeys(title for sections in columns.values() for title in sections):
        measured = {name: found[title] for name, found in columns.items() if title in found}
        cells = measured.values()
        print(f"\n## {title}\n\n| | {' | '.join(measured)} |\n|---|{'--:|' * len(measured)}")
        for row in dict.fromkeys(row for column in cells for row in column):
            print(f"| `{row}` | {' | '.join(column.get(row, '') for column in cells)} |")


def main() -> None:
    options = read_options()
    servers = {"SQLite": ""} | ({"PostgreSQL": options.postgresql} if options.postgresql else {})
    columns = {}
    with ExitStack() as at_the_end:
        folder = options.keep or Path(at_the_end.enter_context(tempfile.TemporaryDirectory()))
        for size in options.sizes:
            for name, server in servers.items():
                site = Site(folder.resolve() / f"{name.lower()}-{size}", server)
                label = f"{int(size):,}" if size.isdigit() else size.capitalize()
                columns[f"{label}, {name}"] = measure(
                    site, options.data.resolve(), size, options.only
                )
                if not options.keep:
                    site.drop_database()
    show(columns)


if __name__ == "__main__":
    main()
