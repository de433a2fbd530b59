from datetime import timedelta

from django.db import migrations, models
from django.db.models.functions import Cast

from common import clock


def encode_errors(apps, schema_editor):
    """They were stored as English text, and stay so inside the field's new format."""
    for name in ("CrawlRun", "Feed", "SkippedPage"):
        rows = apps.get_model("crawler", name).objects
        texts = rows.exclude(error="").values_list("id", Cast("error", models.TextField()))
        for row_id, text in list(texts):
            rows.filter(id=row_id).update(error=text)


def retry_dropped_pages(apps, schema_editor):
    """A page may have been dropped during an outage, so each gets one more attempt."""
    now = clock.now()
    dropped = apps.get_model("crawler", "SkippedPage").objects.filter(
        reason__in=["not_article", "no_text"]
    )
    dropped.update(since=now - timedelta(days=30), retry_at=now)
    apps.get_model("crawler", "CrawlRun").objects.update(whole=models.F("added"))


class Migration(migrations.Migration):
    dependencies = [("crawler", "0006_keep_missing_pages")]

    operations = [
        migrations.RunPython(encode_errors, migrations.RunPython.noop),
        migrations.RunPython(retry_dropped_pages, migrations.RunPython.noop),
    ]
