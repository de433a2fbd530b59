"""Has the next nightly run fit every week's topics again. Until then the stored trees are shown."""

import uuid

from django.db import migrations


def outdate_topics(apps, schema_editor):
    StaleDay = apps.get_model("analytics", "StaleDay")
    if apps.get_model("analytics", "WeekTopics").objects.update(fitted=0):
        days = apps.get_model("analytics", "DayKeywords").objects.values_list("day", flat=True)
        marks = [StaleDay(stage="topics", day=day, mark=uuid.uuid4()) for day in days]
        StaleDay.objects.bulk_create(marks, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("analytics", "0012_days_that_only_gained")]

    operations = [migrations.RunPython(outdate_topics, migrations.RunPython.noop)]
