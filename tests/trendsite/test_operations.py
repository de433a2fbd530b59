from analytics.models import StageRecord
from common import clock


def test_health_needs_no_sign_in(db, client, settings):
    settings.ALLOWED_HOSTS = ["testserver", "news.example"]
    assert client.get("/health").json()["analysis"] == "ok"
    StageRecord.objects.create(name="words", failed=clock.now(), error="a secret")
    answer = client.get("/health")
    assert (answer.status_code, answer.json()["analysis"]) == (200, "failing")
    assert b"secret" not in answer.content
