"""The parts of the benchmark. Each gives sections of the table: rows by name, a cell for each."""

import json
import shutil
import tempfile
from pathlib import Path

from benchmarks.speed.site import Run, Site

Sections = dict[str, dict[str, str]]

ANALYSIS = "First analysis: seconds (peak MB), with the stages side by side"
NIGHT = "A night of 1,000 whole articles: seconds (peak MB)"
COMMANDS = "Commands: seconds (peak MB)"
EXPORTS = "Exports, of the last 38 weeks unless said: seconds (peak MB)"
REQUESTS = ": 95th percentile in ms (first request; queries)"


def build(site: Site, data: Path, size: str) -> Sections:
    file = site.folder / "articles.jsonl"
    site.step("write_articles", data, size, file)
    imported = site.command("import_articles", file)
    file.unlink()
    return {ANALYSIS: _analysis(site), COMMANDS: {"import_articles": _cell(imported)}}


def requests(site: Site, data: Path, size: str) -> Sections:
    _, groups = site.step("requests", json.dumps(site.step("arguments")[1]))
    return {
        title + REQUESTS: {address: "{:.0f} ({:.0f}; {})".format(*f) for address, f in rows.items()}
        for title, rows in groups.items()
    }


def exports(site: Site, data: Path, size: str) -> Sections:
    _, (first_day, datasets) = site.step("datasets")
    cases = {
        f"{name} as {kind}": [name, "--format", kind, "--from", first_day]
        for name, kind in datasets
    }
    cases["articles as jsonl, all dates"] = ["articles"]
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "export")
        runs = {n: site.command("export", *case, "--output", output) for n, case in cases.items()}
    return {EXPORTS: {name: _cell(run) for name, run in runs.items()}}


def night(site: Site, data: Path, size: str) -> Sections:
    file = site.folder / "night.jsonl"
    site.step("begin_night", data, file)
    imported = site.command("import_articles", file)
    return {
        NIGHT: _analysis(site),
        COMMANDS: {
            "import_articles, 1,000 more": _cell(imported),
            "analyze, nothing pending": _cell(site.command("analyze")),
        },
    }


def commands(site: Site, data: Path, size: str) -> Sections:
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
    return {COMMANDS: {name: _cell(run) for name, run in runs.items()}}


PARTS = {part.__name__: part for part in (build, requests, exports, night, commands)}


def _analysis(site: Site) -> dict[str, str]:
    run, stages = site.step("analyse")
    return {"every stage": _cell(run)} | {name: f"{time:.1f}" for name, time in stages.items()}


def _cell(run: Run) -> str:
    return f"{run.seconds:.1f} ({run.megabytes:,})"
