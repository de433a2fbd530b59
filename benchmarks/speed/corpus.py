"""Archives of any size, made of the real articles repeated over earlier dates."""

import gzip
import json
import re
from collections import Counter
from collections.abc import Iterable
from datetime import date, timedelta
from itertools import count, islice
from pathlib import Path
from typing import Any

from common import clock
from trendsite.demo import newsroom

FIRST_DAY, LAST_DAY = date(2025, 8, 9), date(2026, 4, 30)  # of the stream
PERIOD = timedelta(weeks=38)  # whole weeks keep the weekdays
PARTS = ("title", "description", "body")
RARE = 10  # uses in all the text
WORD = re.compile(r"[^\W\d_]{4,}")
MARK = "\ue000"  # of private use, so in no article

Article = dict[str, Any]


def read(*paths: Path) -> list[Article]:
    return [json.loads(line) for path in paths for line in gzip.open(path)]


def write(articles: Iterable[Article], path: Path) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(article, ensure_ascii=False) + "\n" for article in articles)


def demo() -> Iterable[Article]:
    now = clock.now()
    for fields in (piece.fields for piece in newsroom.write(now) if piece.published <= now):
        yield {name: str(getattr(fields, name)) for name in ("url", "published", *PARTS)} | {
            "category": fields.section
        }


def stream(data: Path) -> list[Article]:
    return read(*sorted(data.glob("stream/*.jsonl.gz")))


def archive(data: Path, size: int) -> Iterable[Article]:
    """Newest first. A tenth have bodies, and each repeat spells the rare words in its own way."""
    whole = read(data / "fulltext/baomoi_2020.jsonl.gz")
    days = (LAST_DAY - FIRST_DAY).days + 1
    spread = [
        _on(article, FIRST_DAY + timedelta(days=number * days // len(whole)))
        for number, article in enumerate(whole)
    ]
    period = sorted(stream(data) + spread, key=lambda article: article["published"], reverse=True)
    return repeated(period, size)


def repeated(articles: list[Article], size: int) -> Iterable[Article]:
    """So many of these articles, over and over. Each repeat spells rare words in its own way."""
    marked = _rare_words_marked(articles)
    repeats = (
        _repeated(article, n, repeat) for repeat in count() for n, article in enumerate(marked)
    )
    return islice(repeats, size)


def night(data: Path, day: date, size: int) -> list[Article]:
    """Whole articles that no archive has."""
    found = read(data / "fulltext/vnexpress_tagged.jsonl.gz")[-size:]
    return [
        _on(new, day) | {"url": f"https://vnexpress.net/{day}/{n}/"} for n, new in enumerate(found)
    ]


def _on(article: Article, day: date) -> Article:
    return article | {"published": day.isoformat() + article.get("published", "")[10:]}


def _rare_words_marked(articles: list[Article]) -> list[Article]:
    texts = [article.get(part) or "" for article in articles for part in PARTS]
    uses = Counter(word for text in texts for word in WORD.findall(text.lower()))

    def mark(word: re.Match[str]) -> str:
        return word[0] + MARK * (uses[word[0].lower()] <= RARE)

    return [
        article | {part: WORD.sub(mark, article[part]) for part in PARTS if article.get(part)}
        for article in articles
    ]


def _repeated(article: Article, number: int, repeat: int) -> Article:
    ending = "".join("abcdefghik"[int(digit)] for digit in str(repeat)) if repeat else ""
    texts = {part: article[part].replace(MARK, ending) for part in PARTS if article.get(part)}
    day = date.fromisoformat(article["published"][:10]) - repeat * PERIOD
    url = f"https://{article['source']}/{repeat}/{number}/" if repeat else article["url"]
    return _on(article, day) | texts | {"url": url}
