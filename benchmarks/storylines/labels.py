"""Running events as sets of article ids: our own, and the judging set of the data folder.

Ours are model-labelled by patterns. A pattern is a regular expression on lower-case text, in which
`a&b` asks for both and `&!c` forbids one.
"""

import csv
import gzip
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from crawler.models import Article

# An article that fits an event's pattern this near to its days counts neither for nor against.
BEFORE, AFTER = timedelta(days=14), timedelta(days=21)


@dataclass
class Event:
    name: str
    # "train", "check" or "judge". A "recurring" occasion is trained on, but opens no storyline.
    # The articles of a "theme" are of no event.
    use: str
    articles: set[int] = field(default_factory=set)
    either: set[int] = field(default_factory=set)
    steps: list[set[int]] = field(default_factory=list)  # the titles that state each development


def own_events(with_themes: bool) -> list[Event]:
    rows = list(Article.objects.values_list("id", "day", "title", "description"))
    texts: dict[date, list[tuple[int, str]]] = {}
    for id, day, title, lead in rows:
        texts.setdefault(day or date.min, []).append((id, f"{title} | {lead}".lower()))

    def holding(pattern: str, first: date, last: date, titles: bool = False) -> set[int]:
        among = [text for day in texts if first <= day <= last for text in texts[day]]
        return _matching(
            pattern, [(id, text.split(" | ")[0]) for id, text in among] if titles else among
        )

    events: dict[str, Event] = {}
    for row, first, last in _table("events"):
        if row["use"] == "theme" and not with_themes:
            continue
        event = events.setdefault(row["event"], Event(row["event"], row["use"]))
        is_main_row = not event.articles and event.use != "theme"
        if row["articles"] != "-":
            event.articles |= holding(row["articles"], first, last)
        if is_main_row and event.articles:
            event.either |= holding(row["articles"], first - BEFORE, last + AFTER)
        if row["either"] != "-":
            event.either |= holding(row["either"], first, last)
        event.either -= event.articles
    for row, first, last in _table("steps"):
        event = events[row["event"]]
        if stating := holding(row["titles"], first, last, True) & (event.articles | event.either):
            event.steps.append(stating)
    return list(events.values())


def marked_steps() -> list[set[int]]:
    """Developments that were marked among the likeliest titles of 32 storylines."""
    id_of, steps = dict(Article.objects.values_list("url", "id")), defaultdict(set)
    with Path(__file__).with_name("marked_steps.tsv").open(encoding="utf-8") as lines:
        for row in csv.DictReader(lines, delimiter="\t"):
            steps[row["step"]].add(id_of[row["url"]])
    return list(steps.values())


def judging_events(data: Path) -> list[Event]:
    id_of = dict(Article.objects.values_list("url", "id"))

    def ids(urls: list[str]) -> set[int]:
        return {id_of[url] for url in urls if url in id_of}

    return [
        Event(
            row["name"],
            "judge",
            ids(row["articles"]),
            ids(row["either"]),
            [ids(step["articles"]) for step in row["developments"]],
        )
        for row in _judging(data, "storylines")
    ]


def kept_for_judging(data: Path) -> set[int]:
    """Every article that the data folder's labels name, and every article of their days."""
    days = {row["day"] for row in _judging(data, "days")}
    named = [row["url"] for row in _judging(data, "names")]
    articles = Article.objects.filter(day__in=days) | Article.objects.filter(url__in=named)
    events = (event.articles | event.either for event in judging_events(data))
    return set(articles.values_list("id", flat=True)).union(*events)


def _judging(data: Path, name: str) -> list[dict[str, Any]]:
    with gzip.open(data / "labels" / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def _table(name: str) -> Iterator[tuple[dict[str, str], date, date]]:
    with Path(__file__).with_name(f"{name}.tsv").open(encoding="utf-8") as lines:
        for row in csv.DictReader(lines, delimiter="\t"):
            yield row, date.fromisoformat(row["first"]), date.fromisoformat(row["last"])


def _matching(pattern: str, texts: list[tuple[int, str]]) -> set[int]:
    found = set()
    # Only a bar outside brackets parts the alternatives.
    for alternative in re.split(r"\|(?![^(]*\))", pattern) if "&" in pattern else [pattern]:
        left = texts
        for term in alternative.split("&"):
            search, is_wanted = re.compile(term.lstrip("!")).search, not term.startswith("!")
            left = [(id, text) for id, text in left if bool(search(text)) == is_wanted]
        found |= {id for id, _ in left}
    return found
