import pytest

from analytics.findings.appraisals.models import DayAppraisals
from analytics.findings.appraisals.stage import STAGE
from analytics.models import ArticleWords
from crawler.models import Article
from tests.analytics.findings.newsroom import DAY, publish

pytestmark = pytest.mark.django_db

TITLE, LEAD = "Cầu treo bị sập", "Mười người chết, Thủ tướng chỉ đạo cứu hộ khẩn cấp."


def appraised_with(lead):
    """Adds an article to the day, and gives the day's appraisals."""
    article = publish(TITLE, lead)
    ArticleWords.objects.create(article=article, day=DAY, ids=[1], title_end=1, lead_end=1)
    STAGE.outdate([DAY])
    sum(STAGE.run())
    return [entry[1:] for entry in DayAppraisals.objects.get().entries.tolist()]


def test_an_expired_article_keeps_what_its_lead_said():
    (whole,) = appraised_with(LEAD)
    Article.objects.update(expired=True, description="")
    kept, title_alone = appraised_with("")
    assert kept == whole != title_alone
