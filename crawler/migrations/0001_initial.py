import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='Category',
            fields=[
                ('id', models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=100, unique=True, verbose_name='name')),
                ('english_name', models.CharField(blank=True, max_length=100, verbose_name='name in English')),
                ('colour', models.CharField(default='#64748b', max_length=7, validators=[django.core.validators.RegexValidator('\\A#[0-9a-fA-F]{6}\\Z')], verbose_name='colour')),
                ('position', models.PositiveSmallIntegerField(default=100, verbose_name='position')),
            ],
            options={
                'verbose_name': 'category',
                'verbose_name_plural': 'categories',
                'ordering': ['position', 'name'],
            },
        ),
        migrations.CreateModel(
            name='Lease',
            fields=[
                ('name', models.CharField(max_length=100, primary_key=True, serialize=False)),
                ('holder', models.CharField(max_length=32)),
                ('expires', models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name='Source',
            fields=[
                ('id', models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=100, verbose_name='name')),
                ('host', models.CharField(max_length=253, unique=True, verbose_name='host')),
                ('parser', models.CharField(default='generic', max_length=30, verbose_name='parser')),
                ('paused', models.BooleanField(default=True, verbose_name='paused')),
            ],
            options={
                'verbose_name': 'source',
                'verbose_name_plural': 'sources',
                'ordering': ['name'],
            },
        ),
        migrations.CreateModel(
            name='Section',
            fields=[
                ('id', models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=100, verbose_name='name')),
                ('category', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, to='crawler.category', verbose_name='category')),
                ('source', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='sections', to='crawler.source')),
            ],
            options={
                'verbose_name': 'section',
                'verbose_name_plural': 'sections',
            },
        ),
        migrations.CreateModel(
            name='CollectedDay',
            fields=[
                ('id', models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('day', models.DateField(db_index=True)),
                ('source', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, to='crawler.source')),
            ],
        ),
        migrations.CreateModel(
            name='Article',
            fields=[
                ('id', models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=64)),
                ('published', models.DateTimeField(blank=True, null=True, verbose_name='published')),
                ('time_known', models.BooleanField(default=True)),
                ('day', models.DateField(blank=True, db_index=True, null=True)),
                ('first_seen', models.DateTimeField(verbose_name='first seen')),
                ('changed', models.BooleanField(default=True)),
                ('revision', models.PositiveIntegerField(default=1)),
                ('url', models.TextField(blank=True, verbose_name='address')),
                ('title', models.TextField(blank=True, verbose_name='title')),
                ('description', models.TextField(blank=True, verbose_name='lead')),
                ('author', models.TextField(blank=True, verbose_name='author')),
                ('tags', models.JSONField(blank=True, default=list, verbose_name='tags')),
                ('body', models.TextField(blank=True, verbose_name='body')),
                ('section', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, to='crawler.section', verbose_name='section')),
                ('source', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, to='crawler.source', verbose_name='source')),
            ],
            options={
                'verbose_name': 'article',
                'verbose_name_plural': 'articles',
            },
        ),
        migrations.AddConstraint(
            model_name='section',
            constraint=models.UniqueConstraint(fields=('source', 'name'), name='one_section'),
        ),
        migrations.AddConstraint(
            model_name='collectedday',
            constraint=models.UniqueConstraint(fields=('source', 'day'), name='one_collected_day'),
        ),
        migrations.AddIndex(
            model_name='article',
            index=models.Index(condition=models.Q(('changed', True)), fields=['day'], name='changed'),
        ),
        migrations.AddConstraint(
            model_name='article',
            constraint=models.UniqueConstraint(fields=('source', 'key'), name='one_article'),
        ),
    ]
