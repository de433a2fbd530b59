import crawler.clock
import datetime
import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='Backfill',
            fields=[
                ('id', models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('first_day', models.DateField(verbose_name='first day')),
                ('last_day', models.DateField(verbose_name='last day')),
                ('automatic', models.BooleanField(default=False, editable=False, verbose_name='automatic')),
                ('state', models.CharField(choices=[('active', 'In progress'), ('cancelled', 'Cancelled'), ('done', 'Done')], default='active', editable=False, max_length=10, verbose_name='state')),
                ('days_left', models.JSONField(default=list, editable=False)),
                ('failures', models.PositiveIntegerField(default=0, editable=False)),
                ('retry_at', models.DateTimeField(editable=False, null=True)),
                ('created', models.DateTimeField(default=crawler.clock.now, editable=False, verbose_name='created')),
            ],
            options={
                'verbose_name': 'back-fill',
                'verbose_name_plural': 'back-fills',
            },
        ),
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
            name='Identity',
            fields=[
                ('id', models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('contact', models.CharField(blank=True, help_text='An e-mail or web address, sent with every request so that an outlet can reach you.', max_length=200, validators=[django.core.validators.RegexValidator("\\A(?=[!-'*-~]+\\Z)(https?://.+|[^@]+@[^@]+\\.[^@]+)\\Z", 'Give an e-mail address or a web address, without spaces or accents.')], verbose_name='contact')),
            ],
            options={
                'verbose_name': "crawler's contact",
                'verbose_name_plural': "crawler's contact",
            },
        ),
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
        migrations.CreateModel(
            name='NightlySchedule',
            fields=[
                ('id', models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('time', models.TimeField(default=datetime.time(2, 30), help_text='In Vietnam time. Bursts and related words are brought up to date then.', verbose_name='start at')),
            ],
            options={
                'verbose_name': 'nightly analysis',
                'verbose_name_plural': 'nightly analysis',
            },
        ),
        migrations.CreateModel(
            name='Retention',
            fields=[
                ('id', models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('days', models.PositiveIntegerField(blank=True, help_text='Older articles lose their lead and body at night. Titles, addresses, dates and findings stay. Leave it empty to keep everything.', null=True, validators=[django.core.validators.MinValueValidator(60), django.core.validators.MaxValueValidator(36500)], verbose_name='days to keep the text')),
            ],
            options={
                'verbose_name': 'retention',
                'verbose_name_plural': 'retention',
            },
        ),
        migrations.CreateModel(
            name='Source',
            fields=[
                ('id', models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=100, verbose_name='name')),
                ('host', models.CharField(max_length=253, unique=True, verbose_name='host')),
                ('parser', models.CharField(default='generic', max_length=30, verbose_name='parser')),
                ('paused', models.BooleanField(default=True, help_text='Nothing is collected from a paused source.', verbose_name='paused')),
                ('feeds_only', models.BooleanField(default=False, help_text="Keep the title and lead from the feeds, and never open an article's page.", verbose_name='feeds only')),
                ('interval', models.PositiveSmallIntegerField(choices=[(5, 'Every 5 minutes'), (15, 'Every 15 minutes'), (30, 'Every 30 minutes'), (60, 'Every hour'), (180, 'Every 3 hours'), (360, 'Every 6 hours'), (0, 'At these times of day')], default=15, verbose_name='look for new articles')),
                ('times', models.CharField(blank=True, help_text='In Vietnam time, for example: 06:00, 12:30, 18:00.', max_length=200, verbose_name='times of day')),
                ('requested', models.BooleanField(default=False, editable=False)),
                ('last_attempt', models.DateTimeField(editable=False, null=True)),
                ('last_success', models.DateTimeField(editable=False, null=True, verbose_name='last success')),
                ('failures', models.PositiveIntegerField(default=0, editable=False)),
                ('wait_until', models.DateTimeField(editable=False, null=True)),
                ('filled_until', models.DateField(editable=False, null=True)),
                ('degraded', models.BooleanField(default=False, editable=False)),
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
                ('source', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='sections', to='crawler.source', verbose_name='source')),
            ],
            options={
                'verbose_name': 'section',
                'verbose_name_plural': 'sections',
            },
        ),
        migrations.CreateModel(
            name='Feed',
            fields=[
                ('id', models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('url', models.URLField(max_length=2000, verbose_name='address')),
                ('section', models.CharField(blank=True, help_text='For articles that do not name their own.', max_length=100, verbose_name='section')),
                ('etag', models.TextField(blank=True, editable=False)),
                ('last_modified', models.TextField(blank=True, editable=False)),
                ('seen', models.JSONField(default=list, editable=False)),
                ('created', models.DateTimeField(default=crawler.clock.now, editable=False)),
                ('checked', models.DateTimeField(editable=False, null=True, verbose_name='last read')),
                ('newest', models.DateTimeField(editable=False, null=True, verbose_name='newest item')),
                ('error', models.TextField(blank=True, editable=False, verbose_name='error')),
                ('source', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='feeds', to='crawler.source')),
            ],
            options={
                'verbose_name': 'feed',
                'verbose_name_plural': 'feeds',
            },
        ),
        migrations.CreateModel(
            name='CrawlRun',
            fields=[
                ('id', models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('latest', 'Latest articles'), ('archive', 'Back-fill')], max_length=10, verbose_name='kind')),
                ('outcome', models.CharField(choices=[('running', 'Running'), ('done', 'Done'), ('yielded', 'To be continued'), ('incomplete', 'Some pages failed'), ('failed', 'Failed'), ('refused', 'Refused'), ('interrupted', 'Interrupted')], default='running', max_length=12, verbose_name='outcome')),
                ('started', models.DateTimeField(db_index=True, default=crawler.clock.now, verbose_name='started')),
                ('finished', models.DateTimeField(null=True, verbose_name='finished')),
                ('requests', models.PositiveIntegerField(default=0, verbose_name='requests')),
                ('added', models.PositiveIntegerField(default=0, verbose_name='new articles')),
                ('updated', models.PositiveIntegerField(default=0, verbose_name='updated articles')),
                ('degraded', models.PositiveIntegerField(default=0, verbose_name='read by the fallback')),
                ('skipped', models.PositiveIntegerField(default=0, verbose_name='not articles')),
                ('failed', models.PositiveIntegerField(default=0, verbose_name='failed pages')),
                ('error', models.TextField(blank=True, verbose_name='error')),
                ('backfill', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='runs', to='crawler.backfill')),
                ('source', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='runs', to='crawler.source', verbose_name='source')),
            ],
            options={
                'verbose_name': 'crawl run',
                'verbose_name_plural': 'crawl runs',
            },
        ),
        migrations.CreateModel(
            name='CollectedDay',
            fields=[
                ('id', models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('day', models.DateField()),
                ('partial', models.BooleanField(default=False)),
                ('source', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, to='crawler.source')),
            ],
        ),
        migrations.AddField(
            model_name='backfill',
            name='source',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='backfills', to='crawler.source', verbose_name='source'),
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
                ('polled', models.BooleanField(db_default=False)),
                ('changed', models.BooleanField(default=True)),
                ('revision', models.PositiveIntegerField(default=1)),
                ('expired', models.BooleanField(db_default=False, verbose_name='text expired')),
                ('url', models.TextField(blank=True, verbose_name='address')),
                ('title', models.TextField(blank=True, verbose_name='title')),
                ('description', models.TextField(blank=True, verbose_name='lead')),
                ('author', models.TextField(blank=True, verbose_name='author')),
                ('tags', models.JSONField(blank=True, default=list, verbose_name='tags')),
                ('body', models.TextField(blank=True, verbose_name='body')),
                ('section', models.ForeignKey(blank=True, db_index=False, null=True, on_delete=django.db.models.deletion.SET_NULL, to='crawler.section', verbose_name='section')),
                ('source', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, to='crawler.source', verbose_name='source')),
            ],
            options={
                'verbose_name': 'article',
                'verbose_name_plural': 'articles',
            },
        ),
        migrations.CreateModel(
            name='SkippedPage',
            fields=[
                ('id', models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=64)),
                ('url', models.TextField(verbose_name='address')),
                ('published', models.DateTimeField(null=True)),
                ('reason', models.CharField(choices=[('not_article', 'Not an article, or removed'), ('no_text', 'Stored, but it has no text'), ('moved', 'Stored under another address'), ('failed', 'Failed; will be tried again')], max_length=20, verbose_name='reason')),
                ('error', models.TextField(blank=True, verbose_name='error')),
                ('attempts', models.PositiveIntegerField(default=1, verbose_name='attempts')),
                ('retry_at', models.DateTimeField(db_index=True, null=True, verbose_name='next attempt')),
                ('source', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, to='crawler.source', verbose_name='source')),
            ],
            options={
                'verbose_name': 'skipped page',
                'verbose_name_plural': 'skipped pages',
                'constraints': [models.UniqueConstraint(fields=('source', 'key'), name='one_skipped_page')],
            },
        ),
        migrations.AddConstraint(
            model_name='section',
            constraint=models.UniqueConstraint(fields=('source', 'name'), name='one_section'),
        ),
        migrations.AddConstraint(
            model_name='feed',
            constraint=models.UniqueConstraint(fields=('source', 'url'), name='one_feed'),
        ),
        migrations.AddIndex(
            model_name='collectedday',
            index=models.Index(fields=['day', 'partial'], name='collected_days'),
        ),
        migrations.AddIndex(
            model_name='collectedday',
            index=models.Index(fields=['source', 'day', 'partial'], name='collected_by_source'),
        ),
        migrations.AddConstraint(
            model_name='collectedday',
            constraint=models.UniqueConstraint(fields=('source', 'day'), name='one_collected_day'),
        ),
        migrations.AddIndex(
            model_name='article',
            index=models.Index(condition=models.Q(('changed', True)), fields=['day'], name='changed'),
        ),
        migrations.AddIndex(
            model_name='article',
            index=models.Index(condition=models.Q(('expired', True)), fields=['day'], name='expired'),
        ),
        migrations.AddIndex(
            model_name='article',
            index=models.Index(condition=models.Q(('expired', False)), fields=['day'], name='unexpired'),
        ),
        migrations.AddIndex(
            model_name='article',
            index=models.Index(fields=['section', 'day', 'id'], name='by_section'),
        ),
        migrations.AddConstraint(
            model_name='article',
            constraint=models.UniqueConstraint(fields=('source', 'key'), name='one_article'),
        ),
    ]
