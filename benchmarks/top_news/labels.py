"""Reads the model-labelled events and headlines, and finds their articles in the installation.

events.jsonl.gz     day, articles, kind (news, sport, showbiz, advice, promotion or routine), and
                    grade: 3 for a day's first six, 2 for a good row, 1 for minor news, else 0
headlines.jsonl.gz  day, one event's articles, the headlines among them that state its news,
                    and the strays that are about something else
rows.jsonl.gz       day, the one article that heads a possible row, and whether it would be kept
titles.jsonl.gz     day, one event's articles, and for each its grade as above and its wording: 2
                    if the title states main news, 1 for a side angle or a forecast, else 0
repeats.jsonl.gz    day, the articles of one event and the others of a like one, and whether the
                    two are the same running event
days.jsonl.gz       day, the articles of one running event, whether it is among the day's first
                    six, the headlines that state its news, and the articles that were left unread
"""

import gzip
import json
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from crawler.models import Article

FOLDS = 5
Label = dict[str, Any]


class Weights(NamedTuple):
    whole: dict[str, float]
    held_out: list[dict[str, float]]  # by the fold that they were fitted without


def stored(name: str) -> list[Label]:
    with gzip.open(Path(__file__).with_name(f"{name}.jsonl.gz"), "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def read(name: str) -> list[Label]:
    """With `Article`s in place of addresses, and the fold of each label's day."""
    labels = stored(name)
    ids = dict(Article.objects.values_list("url", "id"))
    wanted = {ids[url] for label in labels for url in label["articles"] + label.get("others", [])}
    articles = Article.objects.only("title", "description").in_bulk(wanted)
    for label in labels:
        label["fold"] = crc32(label["day"].encode()) % FOLDS
        for field in label.keys() & {"articles", "headlines", "strays", "others", "unread"}:
            label[field] = [articles[ids[url]] for url in label[field]]
    return labels
