import analytics.models.fields
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('crawler', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='AllBursts',
            fields=[
                ('id', models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('computed', models.DateTimeField()),
                ('bursts', analytics.models.fields.ArrayField(dtype=[('keyword', '<i4'), ('level', '<i4'), ('start', '<i4'), ('end', '<i4'), ('articles', '<i4'), ('weight', '<f4')], editable=False)),
            ],
        ),
        migrations.CreateModel(
            name='ArticleWords',
            fields=[
                ('article', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='words', serialize=False, to='crawler.article')),
                ('day', models.DateField(db_index=True)),
                ('title_end', models.PositiveIntegerField()),
                ('lead_end', models.PositiveIntegerField()),
                ('ids', analytics.models.fields.ArrayField(dtype='<i4', editable=False)),
            ],
        ),
        migrations.CreateModel(
            name='DayKeywords',
            fields=[
                ('day', models.DateField(primary_key=True, serialize=False)),
                ('articles', analytics.models.fields.ArrayField(dtype=[('id', '<i4'), ('second', '<i4'), ('source', '<i4'), ('section', '<i4')], editable=False)),
                ('head', analytics.models.fields.RowsField(dtype='<i4', editable=False)),
                ('top', analytics.models.fields.RowsField(dtype='<i4', editable=False)),
                ('held', analytics.models.fields.RowsField(dtype='<i4', editable=False)),
            ],
        ),
        migrations.CreateModel(
            name='Keyword',
            fields=[
                ('id', models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.TextField(unique=True)),
                ('text', models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name='StageRecord',
            fields=[
                ('name', models.CharField(max_length=20, primary_key=True, serialize=False)),
                ('finished', models.DateTimeField(null=True)),
                ('failed', models.DateTimeField(null=True)),
                ('error', models.TextField(blank=True)),
                ('articles', models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name='Word',
            fields=[
                ('id', models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('text', models.TextField(unique=True)),
            ],
        ),
        migrations.CreateModel(
            name='Postings',
            fields=[
                ('id', models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('month', models.DateField()),
                ('bucket', models.PositiveSmallIntegerField()),
                ('keywords', analytics.models.fields.ArrayField(dtype='<i4', editable=False)),
                ('articles', analytics.models.fields.RowsField(dtype='<i4', editable=False)),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('bucket', 'month'), name='one_bucket')],
            },
        ),
        migrations.CreateModel(
            name='StaleDay',
            fields=[
                ('id', models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('stage', models.CharField(max_length=20)),
                ('day', models.DateField()),
                ('mark', models.UUIDField()),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('stage', 'day'), name='one_stale_day')],
            },
        ),
    ]
