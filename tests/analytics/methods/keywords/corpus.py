"""Invented articles, segmented and read without a database."""

from datetime import date, timedelta

import numpy as np

from analytics.methods.keywords import learning
from analytics.methods.keywords.extraction import Extractor
from analytics.methods.keywords.lexicon import Lexicon
from analytics.methods.keywords.reading import Articles
from analytics.methods.names.reading import Reader
from analytics.methods.rows import Rows
from analytics.text.keyword_keys import listed
from analytics.text.segmentation import segment_packed
from benchmarks.keywords import RULES

DAY = date(2025, 9, 28)

THINGS = listed("""
    cà phê, hồ tiêu, thanh long, sầu riêng, đường sắt, bưu điện, thư viện, công viên, máy tính,
    xe đạp, nước mắm, điện ảnh, tơ lụa, bóng bàn, cải lương, âm nhạc
""")


def everyday_news(count):
    """Articles in which no two words keep together."""
    chance = np.random.default_rng(1)
    return [
        (f"Nói về {a} và {b}", f"Có {c} ở {d}, còn {a} thì không.", f"Từ {b} đến {d} là {c}.")
        for a, b, c, d in (chance.choice(THINGS, 4, False) for _ in range(count))
    ]


class Corpus:
    """Each article is (title, lead, body); the last ones may be left out."""

    def __init__(self, articles, sources=None, days=None):
        size = len(articles)
        segmented = segment_packed([text for texts in articles for text in (*texts, "", "")[:3]])
        starts = segmented.offsets[:-1:3]
        self.words = ["", *segmented.words]
        words = Rows(segmented.offsets[::3].astype(np.int64), segmented.numbers)
        self.articles = Articles(
            words,
            segmented.offsets[1::3] - starts,
            segmented.offsets[2::3] - starts,
            np.array(sources or [1] * size),
            days or [DAY - timedelta(days=n % 10) for n in range(size)],
            Reader(self.spell).named(words),
        )

    def spell(self, ids):
        return [self.words[word] for word in ids]

    def learn(self, tags=None, rules=RULES):
        tags = tags or [[]] * self.articles.words.size
        return learning.learn(self.articles, tags, self.spell, rules, Lexicon())

    def extract(self, lexicon=None, rules=RULES):
        return Extractor(self.spell, lexicon or Lexicon(), rules).extract(self.articles, 20)

    def keywords(self, kind, lexicon=None, rules=RULES):
        found = self.extract(lexicon, rules)
        rows = getattr(found, kind)
        return [[found.keywords[k].text for k in rows.row(n)] for n in range(rows.size)]
