"""Times every page, API route, export and command on one archive, as Markdown tables.

python -m benchmarks.speed.sweep DATA_FOLDER [--size SIZE] [--postgresql URL] [--keep FOLDER]
"""

import argparse
import json
import shutil
import tempfile
from pathlib import Path

from benchmarks.speed.site import Site, analysed

Sections = dict[str, dict[str, str]]

COMMANDS = "Commands: seconds (peak MB)"
EXPORTS = "Exports, of the last 38 weeks unless said: seconds (peak MB)"
REQUESTS = ": 95th percentile in ms (first request; queries)"


def requests(site: Site, data: Path) -> Sections:
    _, groups = site.step("requests", json.dumps(site.step("arguments")[1]))
    return {
        title + REQUESTS: {address: "{:.0f} ({:.0f}; {})".format(*f) for address, f in rows.items()}
        for title, rows in groups.items()
    }


def exports(site: Site, data: Path) -> Sections:
    _, (first_day, datasets) = site.step("datasets")
    cases = {
        f"{name} as {kind}": [name, "--format", kind, "--from", first_day]
        for name, kind in datasets
    }
    cases["articles as jsonl, all dates"] = ["articles"]
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "export")
        runs = {n: site.command("export", *case, "--output", output) for n, case in cases.items()}
    return {EXPORTS: {name: str(run) for name, run in runs.items()}}


def commands(site: Site, data: Path) -> Sections:
    """The crawl goes into a restored copy, so that the installation stays as it is."""
    copy = Site(site.folder.with_name(site.folder.name + "-copy"), site.server)
    copy.create()
    backup, labelled = copy.folder / "backup", data / "categories/vntc_test.jsonl.gz"
    try:
        runs = {
            "serve, until its first page": site.serve(),
            "backup": site.command("backup", backup),
            "restore": copy.command("restore", backup),
            "crawl, the demo's 2,000 articles": copy.step("crawl")[0],
            "cluster, 1,950 articles": copy.command("cluster", data / "stories/vims.jsonl.gz"),
            **{
                f"classifier {action}, 5,000 articles": copy.command("classifier", action, labelled)
                for action in ("train", "test", "label")
            },
        }
    finally:
        copy.drop_database()
        shutil.rmtree(copy.folder)
    built = json.loads((site.folder / "built.json").read_text())
    return {COMMANDS: built | {name: str(run) for name, run in runs.items()}}


PARTS = {part.__name__: part for part in (requests, exports, commands)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--size", default="stream", help="demo, stream or a number of articles")
    parser.add_argument("--postgresql", metavar="URL", default="", help="a server, not SQLite")
    parser.add_argument("--keep", type=Path, help="keep the analysed archive here, and reuse it")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    options = parser.parse_args()
    data, keep = options.data.resolve(), options.keep and options.keep.resolve()
    with analysed(data, options.size, options.postgresql, keep) as site:
        for name in options.only:
            for title, rows in PARTS[name](site, data).items():
                print(f"\n| {title} | |\n|---|--:|")
                print(*(f"| `{row}` | {cell} |" for row, cell in rows.items()), sep="\n")


if __name__ == "__main__":
    main()
