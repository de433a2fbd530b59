from django.db import migrations


def rename(apps, schema_editor):
    apps.get_model("analytics", "StageRecord").objects.filter(name="appeals").update(name="tastes")


class Migration(migrations.Migration):
    dependencies = [("analytics", "0001_initial")]

    operations = [migrations.RunPython(rename, migrations.RunPython.noop)]
