"""How soon the stream obeys a rule, and what 50 rules cost a page.

    python -m benchmarks.blocking DATA_FOLDER

Lists must obey at once, and computed figures in a minute. The baseline is each page with no rule.
"""

import argparse
import statistics
import time
from collections.abc import Callable
from datetime import date
from pathlib import Path

from benchmarks import installation

installation.start()

from django.core.management import call_command
from django.test import Client

from analytics.findings.blocks import editing as blocks
from analytics.findings.blocks import reports, stage
from analytics.findings.bursts.models import AllBursts
from analytics.findings.stories import main_stories
from analytics.models import BlockRule, StaleDay, Unchecked
from analytics.pipeline import runner
from analytics.store import table
from analytics.store.scope import Scope
from crawler.models import Article, Category, Source

REPEATS = 9
ADDRESSES = [
    "/?day=2025-11-06",
    "/stories/?day=2025-11-06",
    "/articles/?day=2025-11-06",
    "/keyword/?q=bão",
    "/search/?q=bao kalmaegi",
    "/related/?q=bão",
    "/bursts/",
]
KEYWORDS = "ma túy, Hamas, xổ số, hoa hậu, tử hình, casino, Bitcoin, mại dâm, tử vi, bikini"
PHRASES = (
    "cá độ, lô đề, đánh bạc, ngoại tình, giết người, tự tử, hiếp dâm, đánh ghen, đa cấp, ly hôn"
)


def fifty_rules() -> list[BlockRule]:
    phrases = PHRASES.split(", ")
    biggest = main_stories.period(Scope.of_days(date(2025, 10, 1), date(2025, 11, 30))).ranked
    urls = list(Article.objects.order_by("id").values_list("url", flat=True)[:12])
    return [
        *(BlockRule(kind="keyword", text=text) for text in KEYWORDS.split(", ")),
        *(BlockRule(kind="phrase", text=text) for text in phrases),
        *(BlockRule(kind="search", text=f'"{text}" OR "sòng bài"') for text in phrases[:5]),
        *(BlockRule(kind="story", story_id=story) for story in biggest[10:20].tolist()),
        *(BlockRule(kind="address", text=url, allows=n < 4) for n, url in enumerate(urls)),
        *(BlockRule(kind="category", category=c) for c in Category.objects.reverse()[:2]),
        BlockRule(kind="source", source=Source.objects.get(host="tuoitre.vn"), allows=True),
    ]


def cpu_ms(work: Callable[..., object], *arguments: object) -> float:
    started = time.process_time()
    work(*arguments)
    return 1000 * (time.process_time() - started)


def page_times(client: Client) -> list[float]:
    assert all(client.get(address).status_code == 200 for address in ADDRESSES)
    return [statistics.median(cpu_ms(client.get, a) for _ in range(REPEATS)) for a in ADDRESSES]


def measure() -> None:
    client, rules = Client(SERVER_NAME="localhost"), fifty_rules()
    without, bursts = page_times(client), AllBursts.objects.get().bursts.tolist()

    print("CPU ms for the slowest rule of each kind: its preview, and saving it")
    slowest: dict[str, tuple[float, float]] = {}
    for rule in rules:
        times = cpu_ms(reports.preview, rule), cpu_ms(blocks.put, rule, "benchmark")
        slowest[rule.kind] = max(times, slowest.get(rule.kind, times))
    for kind, (previewing, saving) in slowest.items():
        print(f"{previewing:7.0f} {saving:7.0f}  {kind}")
    print(f"{len(rules)} rules hide {len(reports.decided_by(None))} of {len(table.unmasked())}")
    print(f"Stored bursts follow after {cpu_ms(runner.run_fresh) / 1000:.1f} s of CPU")

    print(f"CPU ms with no rule, and with all (medians of {REPEATS})")
    for address, before, after in zip(ADDRESSES, without, page_times(client), strict=True):
        print(f"{before:7.0f} {after:7.0f}  {address}")

    day = date(2025, 11, 6)
    arrived = Article.objects.filter(day=day).values_list("id", flat=True)
    Unchecked.objects.bulk_create(Unchecked(article=id, day=day) for id in arrived)
    StaleDay.add(["blocks"], [day])
    print(f"Trying them on a day's {len(arrived)} articles: {cpu_ms(sum, stage.run()):.0f} CPU ms")

    for rule in rules:
        blocks.lift(rule, "benchmark")
    runner.run_fresh()
    print("The same bursts after lifting:", AllBursts.objects.get().bursts.tolist() == bursts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    stream = sorted((parser.parse_args().data / "stream").glob("*.jsonl.gz"))
    call_command("import_articles", *map(str, stream))
    call_command("analyze")
    measure()


if __name__ == "__main__":
    main()
