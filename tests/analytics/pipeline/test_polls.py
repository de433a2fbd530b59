"""A poll adds its articles to a day, without the day's others being read again."""

import pytest

from analytics import models
from analytics.findings.appraisals.models import DayAppraisals
from analytics.findings.keywords import inputs
from analytics.findings.names.models import DayMentions
from analytics.pipeline import runner, stages
from crawler.models import Article
from tests.analytics.findings.newsroom import DAY, held, publish

TITLES = [
    "Cháy lớn tại chợ Lam Giao ở Nghệ An, ba người bị thương",
    "Ông Trần Văn Bách làm tổng giám đốc Tập đoàn Sao Mai",
    "Giá vàng tăng mạnh trong phiên sáng",
    "Đội tuyển Việt Nam thắng đậm ở vòng loại",
]


def findings():
    mentions, keywords = DayMentions.objects.get(), models.DayKeywords.objects.get()
    return [
        mentions.mentions.tolist(),
        keywords.top.values.tolist(),
        keywords.counts.tolist(),
        held(),
        models.DayLabels.objects.get().labels.tolist(),
        *(model.objects.get().entries.tobytes() for model in (DayAppraisals, models.DayTones)),
    ]


@pytest.fixture
def read(db, monkeypatch):
    """After a first analysis: how many articles each later search for keywords reads."""
    for title in TITLES * 3:
        publish(title)
    runner.run_fresh()
    sizes, usual = [], inputs.as_articles
    monkeypatch.setattr(inputs, "as_articles", lambda rows: sizes.append(len(rows)) or usual(rows))
    return sizes


def test_a_poll_reads_only_its_articles_and_finds_what_the_whole_day_would(read):
    publish("Bão đổ bộ Hà Tĩnh, bà Lê Thị Hạnh mất tích")
    runner.run_fresh()
    assert read == [1]
    polled = findings()

    stages.declared()["words"].outdate_readers([DAY])
    runner.run_fresh()
    assert (read, findings()) == ([1, 13], polled)


def test_an_edit_among_new_articles_is_not_missed(read):
    first = Article.objects.earliest("id")
    Article.objects.filter(id=first.id).update(title="Lũ lớn ở Huế", changed=True)
    publish("Giá xăng giảm")
    runner.run_fresh()
    assert "Huế" in held()[0]
