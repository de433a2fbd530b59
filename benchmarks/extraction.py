"""Checks extraction on saved pages against their manifest, and times it beside trafilatura.

python -m benchmarks.extraction DATA_FOLDER
"""

import gzip
import json
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import trafilatura

from crawler.outlets import outlet_for
from crawler.outlets.addresses import host_of
from crawler.outlets.fields import ArticleFields
from crawler.outlets.text import line

MAIN_SITES = ("vnexpress", "vietnamnet")
TARGET = 4
REPEATS = 15


def body_is_right(body: str, expected: dict[str, Any]) -> bool:
    text = line(body)
    return (
        text.startswith(expected["body_starts"])
        and text.endswith(expected["body_ends"])
        and not any(unwanted in text for unwanted in expected["body_excludes"])
    )


def wrong_fields(found: ArticleFields | None, expected: dict[str, Any]) -> list[str]:
    if not found:
        return ["all"]
    right = {
        "url": found.url == expected["url"],
        "title": found.title == expected["title"],
        "description": found.description == expected["description"],
        "published": found.published and found.published.isoformat() == expected["published"],
        "category": found.section == expected["category"],
        "author": found.author == expected["author"],
        "tags": list(found.tags) == expected["tags"],
        "body": body_is_right(found.body, expected),
        "paragraphs": len(found.body.split("\n")) == expected["body_paragraphs"],
        "words": len(found.body.split()) == expected["body_words"],
    }
    return [name for name, is_right in right.items() if not is_right]


def milliseconds(work: Callable[[], object]) -> float:
    """The least CPU time of several runs."""
    runs = []
    for _ in range(REPEATS):
        start = time.process_time()
        work()
        runs.append(time.process_time() - start)
    return 1000 * min(runs)


def main(folder: Path) -> None:
    manifest = map(json.loads, (folder / "manifest.jsonl").read_text("utf-8").splitlines())
    ours = theirs = 0.0
    for expected in (entry for entry in manifest if entry["kind"] == "article"):
        page, url = gzip.decompress((folder / expected["file"]).read_bytes()), expected["url"]
        extract = partial(outlet_for(expected["site"], host_of(url)).article, page, url)
        baseline = partial(trafilatura.bare_extraction, page, url=url, with_metadata=True)
        wrong = wrong_fields(extract(), expected)
        generic = wrong_fields(outlet_for("generic", host_of(url)).article(page, url), expected)
        peer: Any = baseline()
        our_time, their_time = milliseconds(extract), milliseconds(baseline)
        if expected["site"] in MAIN_SITES:
            ours, theirs = ours + our_time, theirs + their_time
        print(
            f"{expected['file']}\n"
            f"  own parser   {our_time:5.1f} ms  wrong: {', '.join(wrong) or 'nothing'}\n"
            f"  generic                wrong: {', '.join(generic) or 'nothing'}\n"
            f"  trafilatura  {their_time:5.1f} ms  body: {body_is_right(peer.text, expected)}, "
            f"author: {peer.author == expected['author']}"
        )
    print(
        f"Main sites: {ours:.1f} against {theirs:.1f} ms, {theirs / ours:.1f}x (target {TARGET}x)"
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]) / "pages")
