"""Scores the names of a new installation, and times its stages beside underthesea's tagger.

python -m benchmarks.names DATA_FOLDER
"""

import io
import re
import sys
import time
import unicodedata
from collections import Counter
from pathlib import Path

from django.core.management import call_command

from benchmarks import installation

installation.start()

from analytics.findings.names import mentions_stage, variants_stage
from analytics.findings.names import stage as names
from analytics.findings.names.of_articles import names_of_articles
from analytics.findings.words import stage as words
from benchmarks.names import corpus
from crawler.models import Article

PEER_ARTICLES = 300
TARGETS = {"all names": 0.82, "organisations": 0.72, "provinces": 0.88}
TARGET_SPEED = 50
_KIND_WORD = re.compile(r"^(tỉnh|thành phố|tp|xã|phường|huyện|quận|đường|sông|sân bay|đặc khu) ")


def key(name: str) -> str:
    """Whatever the case, the marks, the place of the tone and a leading "xã" or "tỉnh"."""
    text = " ".join(re.findall(r"\w+", unicodedata.normalize("NFC", name).lower()))
    text = re.sub(r"\b(tphcm|tp hồ chí minh|thành phố hồ chí minh)\b", "tp hcm", text)
    return "".join(sorted(unicodedata.normalize("NFD", _KIND_WORD.sub("", text))))


def scores(labels: list[corpus.Row]) -> dict[str, float]:
    """A name is right if its standard form or one of its spellings in the article is the label."""
    articles = {a.url: a for a in Article.objects.filter(url__in=[row["url"] for row in labels])}
    found = names_of_articles(list(articles.values()))
    counts = {kind: Counter[str]() for kind in (*corpus.KINDS, "provinces")}
    for row in labels:
        for kind, some in found[articles[row["url"]].id]._asdict().items():
            wanted = set(map(key, row[kind]))
            forms = [[n] if kind == "provinces" else [n.name, *n.written] for n in some]
            right = sum(not wanted.isdisjoint(map(key, form)) for form in forms)
            counts[kind].update(right=min(right, len(wanted)), either=len(some) + len(wanted))
    counts["all names"] = sum((counts[kind] for kind in corpus.KINDS), Counter[str]())
    return {kind: 2 * count["right"] / count["either"] for kind, count in counts.items()}


def peer_speed(texts: list[str]) -> float:
    """Syllables a second, once its models are loaded."""
    from underthesea import ner

    ner(texts[0])
    started = time.process_time()
    for text in texts:
        ner(text)
    return sum(len(text.split()) for text in texts) / (time.process_time() - started)


def main(folder: Path) -> None:
    call_command("import_articles", *folder.glob("stream/*.jsonl.gz"), stdout=io.StringIO())
    sum(words.run())
    seconds = {}
    for stage in (mentions_stage, variants_stage, names):
        started = time.process_time()
        sum(stage.run())
        seconds[stage.STAGE.name] = time.process_time() - started
    for kind, score in scores(corpus.read(folder / "labels/names.jsonl.gz")).items():
        print(f"{kind}: F1 {score:.3f}", f"(target {TARGETS[kind]})" if kind in TARGETS else "")

    stored = Article.objects.values_list("title", "description")
    texts = [f"{title}. {lead}" for title, lead in stored]
    own = sum(len(text.split()) for text in texts) / sum(seconds.values())
    peer = peer_speed(texts[:: len(texts) // PEER_ARTICLES])
    print(", ".join(f"{name} {spent:.1f} s" for name, spent in seconds.items()))
    print(f"{own:,.0f} syllables a second; underthesea {peer:,.0f}")
    print(f"{own / peer:.0f} times as fast (target {TARGET_SPEED})")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
