"""Takes over the two tables that `crawler` made."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [('crawler', '0002_hand_over_leases_and_incidents')]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name='Incident',
                    fields=[
                        ('id', models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                        ('kind', models.CharField(choices=[('database_down', 'Database Down'), ('disk_full', 'Disk Full'), ('queue_down', 'Queue Down'), ('queue_emptied', 'Queue Emptied'), ('process_ended', 'Process Ended'), ('crawl_cut_off', 'Crawl Cut Off'), ('stage_cut_off', 'Stage Cut Off'), ('stage_failed', 'Stage Failed'), ('day_failed', 'Day Failed'), ('article_left_out', 'Article Left Out')], max_length=20)),
                        ('subject', models.CharField(blank=True, max_length=40)),
                        ('item', models.CharField(blank=True, max_length=20)),
                        ('first', models.DateTimeField()),
                        ('last', models.DateTimeField(db_index=True)),
                        ('unresolved', models.BooleanField(default=False)),
                        ('detail', models.TextField(blank=True)),
                    ],
                ),
                migrations.CreateModel(
                    name='Lease',
                    fields=[
                        ('name', models.CharField(max_length=100, primary_key=True, serialize=False)),
                        ('holder', models.CharField(max_length=32)),
                        ('expires', models.DateTimeField()),
                    ],
                ),
            ],
        ),
    ]
