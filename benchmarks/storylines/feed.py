"""Feeds the stream to an empty installation, one day at a time, to be scored afterwards.

    python -m benchmarks.storylines.feed DATA_FOLDER [--at-once]

Only the stages that storylines wait for are run. The clock does not move on, so phrases are learned
again as the archive grows, and not also every night.
"""

import argparse
import gzip
import json
import tempfile
import time
from collections import defaultdict
from datetime import date
from io import StringIO
from pathlib import Path

from django.core.management import call_command

from analytics.findings.storylines.stage import STAGE
from analytics.pipeline import runner, stages
from analytics.pipeline.stages import Stage
from crawler.models import Article


def needed(stage: Stage) -> set[Stage]:
    return {stage}.union(*map(needed, stage.earlier))


def feed(lines: list[str]) -> None:
    with tempfile.NamedTemporaryFile("w", suffix=".jsonl", encoding="utf-8") as file:
        file.writelines(lines)
        file.flush()
        call_command("import_articles", file.name, stdout=StringIO())
    ordered = [stage for stage in stages.fresh() if stage in needed(STAGE)]
    while sum(runner.run(stage).batches for stage in ordered if stage.backlog()):
        pass


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--at-once", action="store_true", help="as one import, to compare with")
    arguments = parser.parse_args()
    call_command("migrate", verbosity=0)
    if Article.objects.exists():
        exit("That installation has articles. Set TRENDSITE_DATA_DIR to an empty folder.")
    days = defaultdict(list)
    for path in sorted((arguments.data / "stream").glob("*.jsonl.gz")):
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            for line in lines:
                day = date.fromisoformat(json.loads(line)["published"][:10])
                days[date.max if arguments.at_once else day].append(line)
    for day in sorted(days):
        feed(days[day])
        print(
            f"{Article.objects.count()} articles, {time.process_time():.0f} CPU seconds", flush=True
        )


main()
