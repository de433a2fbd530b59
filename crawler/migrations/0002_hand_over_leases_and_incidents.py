"""Leases and incidents belong to `common`. Their tables keep their rows under its name."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [('crawler', '0001_initial')]

    operations = [
        migrations.SeparateDatabaseAndState(
            database_operations=[
                migrations.AlterModelTable('Incident', 'common_incident'),
                migrations.AlterModelTable('Lease', 'common_lease'),
            ],
            state_operations=[migrations.DeleteModel('Incident'), migrations.DeleteModel('Lease')],
        ),
    ]
