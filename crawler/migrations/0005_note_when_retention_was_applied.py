from datetime import timedelta

from django.db import migrations, models

from common import clock


def judge_by_the_oldest_text(apps, schema_editor):
    """An old backup must not pass for one whose window was applied today."""
    windows = apps.get_model("crawler", "Retention").objects
    if days := windows.values_list("days", flat=True).first():
        whole = apps.get_model("crawler", "Article").objects.filter(expired=False)
        if oldest := whole.aggregate(day=models.Min("day"))["day"]:
            windows.update(applied=min(oldest + timedelta(days=days), clock.today()))


class Migration(migrations.Migration):
    dependencies = [("crawler", "0004_renew_address_keys")]

    operations = [
        migrations.AddField(
            model_name="retention", name="applied", field=models.DateField(auto_now=True)
        ),
        migrations.RunPython(judge_by_the_oldest_text, migrations.RunPython.noop),
    ]
