from collections import Counter
from datetime import date, datetime, timedelta
from random import Random

import pytest

from common.clock import VIETNAM
from trendsite.demo import newsroom, script, variants

START = datetime(2026, 3, 4, 9, 30, tzinfo=VIETNAM)
STORYLINES = script.read().storylines


@pytest.fixture(scope="module")
def pieces():
    return newsroom.write(START)


def test_a_line_is_told_with_matching_particulars():
    line = "{cháy/sập} kho {vải/gỗ} ngày {ngày} | Kho {2} rộng {10-99} m2, đúng {10-99} m2"
    title, lead = variants.tell(line, 3, date(2026, 3, 4), Random(0))
    area = lead.split()[3]
    assert title == "Sập kho gỗ ngày 4/3"
    assert lead == f"Kho gỗ rộng {area} m2, đúng {area} m2"
    assert 10 <= int(area) <= 99


def test_the_same_start_and_seed_give_the_same_news(pieces):
    assert newsroom.write(START) == pieces
    assert newsroom.write(START, seed=1) != pieces


def test_every_article_is_finished_text(pieces):
    for piece in pieces:
        assert not set("{}|") & set(" ".join([piece.title, piece.lead, *piece.body, *piece.tags]))
        assert piece.lead.endswith((".", "?"))


def test_only_reprints_repeat_a_headline(pieces):
    titles = Counter(p.title for p in pieces if p.published <= START and p.kind != "reprint")
    assert [title for title, count in titles.items() if count > 1] == []


@pytest.mark.parametrize("hour", [0, 4, 6, 7, 12, 14, 19, 23])
def test_the_news_has_the_same_shape_at_any_hour(hour):
    start = datetime(2026, 3, 1 + hour, hour, 5, tzinfo=VIETNAM)
    pieces = newsroom.write(start)
    out = [piece for piece in pieces if piece.published <= start]
    assert 2000 <= len(out) <= 2500
    assert out[0].published.date() == start.date() - timedelta(weeks=6)

    today = Counter(p.storyline for p in out if p.published > start - timedelta(days=1))
    del today[""]
    assert 4 <= sum(count >= 8 for count in today.values()) <= 6
    assert sum(3 <= count < 8 for count in today.values()) >= 3

    soon = [p for p in pieces if start < p.published <= start + timedelta(minutes=15)]
    assert len(soon) >= 3

    for storyline in STORYLINES:
        written = [report.title for day in storyline.days.values() for report in day]
        told = [p.title for p in pieces if p.storyline == storyline.name and p.kind == "report"]
        assert told == written
