"""Stores invented articles and takes them as far as their keywords."""

from datetime import date, timedelta

from analytics.findings.keywords import phrases_stage
from analytics.findings.keywords import stage as keywords
from analytics.findings.names import mentions_stage, variants_stage
from analytics.findings.names import stage as names_stage
from analytics.findings.words import stage as words
from analytics.models import DayKeywords, Keyword
from common import clock
from crawler.models import Article, Source

DAY = date(2025, 9, 28)


def publish(title, lead="", day=DAY, **fields):
    source, _ = Source.objects.get_or_create(host="banmai.example", defaults={"name": "Ban Mai"})
    return Article.objects.create(
        source=source,
        key=str(Article.objects.count()),
        title=title,
        description=lead,
        day=day,
        published=day and clock.start_of(day) + timedelta(hours=9),
        first_seen=clock.now(),
        **fields,
    )


def analyse():
    for stage in (words, mentions_stage, variants_stage, names_stage, phrases_stage, keywords):
        sum(stage.run())


def held(day=DAY):
    rows = DayKeywords.objects.get(day=day).held
    texts = dict(Keyword.objects.values_list("id", "text"))
    return [[texts[keyword] for keyword in rows.row(n)] for n in range(rows.size)]
