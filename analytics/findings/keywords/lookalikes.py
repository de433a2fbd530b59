"""What a reader may have meant by text that is no keyword."""

from difflib import get_close_matches

from analytics.findings.keywords.queries import keyword_texts
from analytics.store import table
from analytics.store.scope import Scope
from crawler.outlets.text import label_key

CANDIDATES = 4000
MOST = 10
LONGEST_PART = 4  # syllables


def lookalikes(scope: Scope, text: str) -> list[str]:
    """Finds common keywords like the text, ignoring accents: the same letters, then parts of the
    text, then longer keywords that hold it, then near misses."""
    wanted = label_key(text)
    if not wanted:
        return []
    commonest = table.load(scope).tally("top").commonest(CANDIDATES).tolist()
    texts = keyword_texts(commonest)
    spelt: dict[str, list[str]] = {}
    for keyword in commonest:
        spelt.setdefault(label_key(texts[keyword]), []).append(texts[keyword])

    syllables = text.split()
    parts = [
        label_key("".join(syllables[start : start + length]))
        for length in range(LONGEST_PART, 0, -1)
        for start in range(len(syllables) - length + 1)
    ]
    longer = [key for key in spelt if key.startswith(wanted) or key.endswith(wanted)]
    keys = [wanted, *parts, *longer[:MOST], *get_close_matches(wanted, spelt, cutoff=0.8)]
    return [found for key in dict.fromkeys(keys) for found in spelt.get(key, [])][:MOST]
