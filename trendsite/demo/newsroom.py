"""Turns the script into dated articles: the same ones for the same start and seed."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from itertools import cycle
from random import Random
from typing import Literal

from common import clock
from crawler.outlets.fields import ArticleFields
from trendsite.demo import script, timetable, variants
from trendsite.demo.outlets import OUTLETS, Outlet
from trendsite.demo.script import Pattern, Storyline

DAYS_BEFORE = 42
DAYS_AFTER = 14  # how long a running demo goes on publishing
DAYS_BETWEEN_TELLINGS = 11  # longer than stories are remembered, so tellings stay apart
BUSY_DAY = 7  # articles of one storyline
FIRST_ID = 5_000_001


@dataclass(frozen=True)
class Piece:
    """Holds an article, with the truth about it."""

    outlet: Outlet
    published: datetime
    section: str
    title: str
    lead: str
    body: tuple[str, ...]
    tags: tuple[str, ...]
    kind: Literal["report", "reprint", "everyday", "daily", "single", "digest"]
    storyline: str = ""
    id: int = 0

    @property
    def path(self) -> str:
        letters = unicodedata.normalize("NFD", self.title.lower().replace("đ", "d"))
        words = re.findall(r"\w+", letters.encode("ascii", "ignore").decode())
        return f"/{'-'.join(words)}-{self.id}.html"

    @property
    def url(self) -> str:
        return f"https://{self.outlet.host}{self.path}"

    @property
    def fields(self) -> ArticleFields:
        """Gives what a crawl should make of it."""
        return ArticleFields(
            url=self.url,
            title=self.title,
            description=self.lead,
            body="\n".join(self.body),
            author=self.outlet.authors[self.id % len(self.outlet.authors)],
            section=self.section,
            tags=self.tags,
            published=self.published,
        )


def first_day(start: datetime) -> date:
    return clock.day_of(start) - timedelta(days=DAYS_BEFORE)


def write(start: datetime, seed: int = 0) -> list[Piece]:
    """Writes every article, oldest first, including those to be published after `start`."""
    text, random = script.read(), Random(seed)
    start = start.astimezone(clock.VIETNAM)
    days = clock.days_between(first_day(start), start.date() + timedelta(days=DAYS_AFTER))
    reports = [piece for line in text.storylines for piece in _storyline(line, start, random)]
    pieces = [
        *reports,
        *_everyday(text.everyday, days, random),
        *_dailies(text.daily, days, random),
        *_singles(text.single, start, random),
    ]
    pieces += _digests(pieces, days)
    pieces.sort(key=lambda piece: piece.published)
    return [
        replace(piece, id=number, published=piece.published.replace(second=0, microsecond=0))
        for number, piece in enumerate(pieces, FIRST_ID)
    ]


def _storyline(storyline: Storyline, start: datetime, random: Random) -> Iterator[Piece]:
    outlets = list(storyline.outlets)
    told: list[str] = []
    for days_ago, reports in storyline.days.items():
        random.shuffle(outlets)
        times = timetable.moments(start, days_ago, len(reports), random)
        for n, ((title, lead), published) in enumerate(zip(reports, times, strict=True)):
            # As in real papers, the body retells what is known so far.
            body = [*told[-3:-1], *random.sample(storyline.background, 2)]
            tags = (storyline.tags[0], *random.sample(storyline.tags[1:], 2))
            piece = Piece(
                outlets[n % len(outlets)],
                published,
                storyline.section,
                title,
                lead,
                tuple(body),
                tags,
                "report",
                storyline.name,
            )
            told.append(lead)
            yield piece
            if storyline.reprinted and len(reports) >= BUSY_DAY and n == 1:
                later = published + timedelta(minutes=random.uniform(20, 50))
                yield replace(piece, outlet=outlets[0], published=later, kind="reprint")


def _everyday(patterns: list[Pattern], days: list[date], random: Random) -> Iterator[Piece]:
    for position, pattern in enumerate(patterns):
        its_days = days[position % DAYS_BETWEEN_TELLINGS :: DAYS_BETWEEN_TELLINGS]
        for telling, day in enumerate(its_days):
            night = random.random() < 0.1
            hour = random.uniform(0, 24) if night else random.triangular(6, 23, 10)
            yield _told(pattern, telling, day, hour, random.choice(OUTLETS), random)


def _dailies(patterns: list[Pattern], days: list[date], random: Random) -> Iterator[Piece]:
    for position, pattern in enumerate(patterns):
        outlet = OUTLETS[position % len(OUTLETS)]
        for day in days:
            piece = _told(pattern, random.randrange(60), day, random.uniform(5, 7), outlet, random)
            yield replace(piece, kind="daily")


def _singles(patterns: list[Pattern], start: datetime, random: Random) -> Iterator[Piece]:
    for (section, line), outlet in zip(patterns, cycle(OUTLETS)):
        days_ago, title, lead, body = line.split(" | ")
        [published] = timetable.moments(start, int(days_ago), 1, random)
        yield Piece(outlet, published, section, title, lead, (body,), (), "single")


def _told(
    pattern: Pattern, telling: int, day: date, hour: float, outlet: Outlet, random: Random
) -> Piece:
    title, lead, body, tags = variants.tell(pattern.line, telling, day, random)
    published = clock.start_of(day) + timedelta(hours=hour)
    labels = tuple(tags.lower().split(", "))
    return Piece(outlet, published, pattern.section, title, lead, (body,), labels, "everyday")


def _digests(pieces: list[Piece], days: list[date]) -> list[Piece]:
    """Writes one outlet's evening round-ups of the storylines, filled up with everyday news."""
    digests = []
    for day in days:
        morning = clock.start_of(day)
        evening = morning + timedelta(hours=21, minutes=30)
        latest = {
            piece.storyline or piece.title: piece
            for piece in pieces
            if morning <= piece.published < evening and piece.kind in ("report", "everyday")
        }
        top = sorted(latest.values(), key=lambda piece: not piece.storyline)[:4]
        digests.append(
            Piece(
                OUTLETS[-1],
                evening,
                "Thời sự",
                f"Điểm tin ngày {day.day}/{day.month}: {top[0].title}",
                "; ".join(piece.title for piece in top[1:]) + " là những tin đáng chú ý khác.",
                tuple(piece.lead for piece in top),
                ("điểm tin",),
                "digest",
            )
        )
    return digests
