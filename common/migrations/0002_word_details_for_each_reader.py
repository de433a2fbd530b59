import json

from django.db import migrations

import common.problems


def encode_details(apps, _editor):
    """Keeps the details that are already stored, as plain text."""
    incidents = apps.get_model("common", "Incident").objects
    for id, detail in list(incidents.exclude(detail="").values_list("id", "detail")):
        incidents.filter(id=id).update(detail=json.dumps(detail))


class Migration(migrations.Migration):
    dependencies = [("common", "0001_initial")]

    operations = [
        migrations.RunPython(encode_details),
        migrations.AlterField("incident", "detail", common.problems.ProblemField(blank=True)),
    ]
