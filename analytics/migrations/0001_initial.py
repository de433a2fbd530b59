import analytics.models.fields
import analytics.models.keywords
import analytics.models.search
import analytics.models.stamped
import datetime
import django.db.models.deletion
import django.db.models.functions.comparison
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('crawler', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Alias',
            fields=[
                ('id', models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('text', models.CharField(max_length=100, verbose_name='text')),
                ('key', models.TextField(db_index=True, editable=False)),
                ('keyword', models.CharField(help_text='Write it as it should be shown.', max_length=100, verbose_name='counts as')),
                ('first', models.DateField(blank=True, help_text='Leave both dates empty for always.', null=True, verbose_name='from')),
                ('last', models.DateField(blank=True, null=True, verbose_name='until')),
            ],
            options={
                'verbose_name': 'alias',
                'verbose_name_plural': 'aliases',
                'ordering': ['keyword', 'text'],
            },
        ),
        migrations.CreateModel(
            name='AllBursts',
            fields=[
                ('id', models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('computed', models.DateTimeField()),
                ('rule_changes', models.PositiveIntegerField(default=0)),
                ('bursts', analytics.models.fields.ArrayField(dtype=[('keyword', '<i4'), ('level', '<i4'), ('start', '<i4'), ('end', '<i4'), ('articles', '<i4'), ('weight', '<f4')], editable=False)),
            ],
        ),
        migrations.CreateModel(
            name='BlockChange',
            fields=[
                ('id', models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('when', models.DateTimeField(auto_now_add=True, verbose_name='when')),
                ('who', models.TextField(verbose_name='who')),
                ('action', models.CharField(choices=[('added', 'Added'), ('changed', 'Changed'), ('removed', 'Removed')], max_length=10, verbose_name='action')),
                ('rule', models.TextField(verbose_name='rule')),
                ('before', models.TextField(blank=True, verbose_name='was')),
                ('reason', models.TextField(blank=True, verbose_name='reason')),
            ],
            options={
                'verbose_name': 'change to a blocking rule',
                'verbose_name_plural': 'log of blocking rules',
                'ordering': ['-id'],
                'default_permissions': ['view'],
            },
        ),
        migrations.CreateModel(
            name='Classifier',
            fields=[
                ('id', models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('trained', models.DateTimeField(verbose_name='trained')),
                ('live', models.BooleanField(default=False, verbose_name='live')),
                ('taught', models.CharField(max_length=64)),
                ('examples', models.PositiveIntegerField(verbose_name='articles learnt from')),
                ('labelled_at_rebuild', models.PositiveIntegerField()),
                ('categories', analytics.models.fields.ArrayField(dtype='<i4', editable=False)),
                ('confusion', analytics.models.fields.ArrayField(dtype='<i4', editable=False)),
                ('sure', analytics.models.fields.ArrayField(dtype='<i4', editable=False)),
                ('rival_accuracy', models.FloatField(null=True)),
                ('arrays', models.BinaryField()),
            ],
            options={
                'verbose_name': 'classifier',
                'verbose_name_plural': 'classifiers',
            },
        ),
        migrations.CreateModel(
            name='DayKeywords',
            fields=[
                ('stamp', models.BigIntegerField(db_index=True, default=analytics.models.stamped.new_stamp, editable=False)),
                ('day', models.DateField(primary_key=True, serialize=False)),
                ('lexicon', models.PositiveIntegerField(db_index=True, default=0)),
                ('articles', analytics.models.fields.ArrayField(dtype=[('id', '<i4'), ('second', '<i4'), ('source', '<i4'), ('section', '<i4')], editable=False)),
                ('head', analytics.models.fields.RowsField(dtype='<i4', editable=False)),
                ('top', analytics.models.fields.RowsField(dtype='<i4', editable=False)),
                ('held', analytics.models.fields.RowsField(dtype='<i4', editable=False)),
                ('counts', analytics.models.fields.ArrayField(default=list, dtype='u1', editable=False)),
                ('sequence', analytics.models.fields.RowsField(default=analytics.models.keywords.no_rows, dtype='<i4', editable=False)),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='DayLabels',
            fields=[
                ('stamp', models.BigIntegerField(db_index=True, default=analytics.models.stamped.new_stamp, editable=False)),
                ('day', models.DateField(primary_key=True, serialize=False)),
                ('labels', analytics.models.fields.ArrayField(dtype=[('article', '<i4'), ('category', '<i4'), ('kind', 'u1')], editable=False)),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='DayStories',
            fields=[
                ('stamp', models.BigIntegerField(db_index=True, default=analytics.models.stamped.new_stamp, editable=False)),
                ('day', models.DateField(primary_key=True, serialize=False)),
                ('entries', analytics.models.fields.ArrayField(dtype=[('id', '<i4'), ('story', '<i4'), ('reprint_of', '<i4'), ('centrality', '<f4'), ('hindsight', '<f4'), ('kind', '<i4'), ('text', '<u4'), ('opening', '<u4'), ('stamp', '<u4')], editable=False)),
            ],
            options={
                'default_permissions': [],
            },
        ),
        migrations.CreateModel(
            name='DayThemes',
            fields=[
                ('stamp', models.BigIntegerField(db_index=True, default=analytics.models.stamped.new_stamp, editable=False)),
                ('day', models.DateField(primary_key=True, serialize=False)),
                ('entries', analytics.models.fields.ArrayField(dtype=[('id', '<i4'), ('themes', '<i4', (3,)), ('parts', 'u1', (3,))], editable=False)),
            ],
            options={
                'default_permissions': [],
            },
        ),
        migrations.CreateModel(
            name='Keyword',
            fields=[
                ('id', models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.TextField(unique=True)),
                ('text', models.TextField()),
                ('is_name', models.BooleanField(default=False)),
                ('support', models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name='LearnedLexicon',
            fields=[
                ('id', models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('learned', models.DateTimeField()),
                ('articles', models.PositiveIntegerField()),
                ('articles_at_rebuild', models.PositiveIntegerField()),
                ('sampled', models.PositiveIntegerField()),
                ('casing', analytics.models.fields.ArrayField(dtype=[('code', '<u8'), ('named', '<i4'), ('plain', '<i4')], editable=False)),
                ('freedom', analytics.models.fields.ArrayField(dtype=[('code', '<u8'), ('alone', '<i4'), ('inside', '<i4')], editable=False)),
                ('boilerplate', analytics.models.fields.ArrayField(dtype='<u8', editable=False)),
                ('phrases', analytics.models.fields.ArrayField(dtype='<u8', editable=False)),
                ('known', analytics.models.fields.ArrayField(dtype='<u8', editable=False)),
                ('verbs', analytics.models.fields.ArrayField(dtype='<u8', editable=False)),
                ('background', analytics.models.fields.ArrayField(dtype=[('code', '<u8'), ('articles', '<i4'), ('repeated', '<i4'), ('titles', '<i4'), ('taggable', '<i4'), ('tagged', '<i4'), ('count', '<i4'), ('nested', '<i4'), ('verbal', '<i4'), ('nominal', '<i4')], editable=False)),
                ('weights', analytics.models.fields.ArrayField(dtype='<f8', editable=False)),
            ],
        ),
        migrations.CreateModel(
            name='Phrase',
            fields=[
                ('id', models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('text', models.CharField(max_length=100, verbose_name='text')),
                ('key', models.TextField(db_index=True, editable=False)),
            ],
            options={
                'verbose_name': 'phrase',
                'verbose_name_plural': 'phrases',
                'ordering': ['text'],
            },
        ),
        migrations.CreateModel(
            name='RuleChange',
            fields=[
                ('id', models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.TextField()),
                ('first', models.DateField(default=datetime.date(1, 1, 1))),
                ('last', models.DateField(default=datetime.date(9999, 12, 31))),
                ('done', models.BooleanField(default=False)),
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
            name='StopWord',
            fields=[
                ('id', models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('text', models.CharField(max_length=100, verbose_name='text')),
                ('key', models.TextField(db_index=True, editable=False)),
                ('kind', models.PositiveSmallIntegerField(choices=[(0, 'Not a keyword, nor the start or end of a phrase'), (1, 'Not a keyword, but may be part of a phrase'), (2, 'Keeps its page, but is left out of the top keywords')], default=1, verbose_name='effect')),
            ],
            options={
                'verbose_name': 'stop word',
                'verbose_name_plural': 'stop words',
                'ordering': ['text'],
            },
        ),
        migrations.CreateModel(
            name='StoryRevision',
            fields=[
                ('id', models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('stamp', models.BigIntegerField(db_index=True, default=analytics.models.stamped.new_stamp, editable=False)),
                ('number', models.BigIntegerField(default=0)),
            ],
            options={
                'default_permissions': [],
            },
        ),
        migrations.CreateModel(
            name='Theme',
            fields=[
                ('id', models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(blank=True, help_text='Leave it empty to call the theme by its first keywords.', max_length=80, verbose_name='name')),
                ('created', models.DateTimeField(auto_now_add=True, verbose_name='found')),
                ('label', models.TextField(editable=False, verbose_name='keywords')),
                ('keywords', analytics.models.fields.ArrayField(default=list, dtype='<i4', editable=False)),
            ],
            options={
                'verbose_name': 'theme',
                'verbose_name_plural': 'themes',
                'ordering': ['label'],
                'default_permissions': ['view', 'change'],
            },
        ),
        migrations.CreateModel(
            name='ThemeModel',
            fields=[
                ('version', models.PositiveIntegerField(primary_key=True, serialize=False)),
                ('counted', models.PositiveIntegerField()),
                ('founded_on', models.PositiveIntegerField()),
                ('themes', analytics.models.fields.ArrayField(dtype='<i4', editable=False)),
                ('articles', analytics.models.fields.ArrayField(dtype='<i4', editable=False)),
                ('keywords', analytics.models.fields.ArrayField(dtype='<i4', editable=False)),
                ('tally', analytics.models.fields.ArrayField(dtype='<i4', editable=False)),
                ('weights', analytics.models.fields.ArrayField(dtype='<f4', editable=False)),
            ],
            options={
                'default_permissions': [],
            },
        ),
        migrations.CreateModel(
            name='Topic',
            fields=[
                ('id', models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(blank=True, max_length=80)),
            ],
        ),
        migrations.CreateModel(
            name='Unchecked',
            fields=[
                ('id', models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('article', models.IntegerField()),
                ('day', models.DateField(db_index=True)),
            ],
            options={
                'default_permissions': [],
            },
        ),
        migrations.CreateModel(
            name='VectorSettings',
            fields=[
                ('id', models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('preset', models.CharField(choices=[('default', 'Default: 128 dimensions'), ('thesis', 'Võ (2021): 300 dimensions, several times slower')], default='default', help_text='After a change, the next nightly analysis learns from all articles again.', max_length=10, verbose_name='settings')),
            ],
            options={
                'verbose_name': 'settings for related words',
                'verbose_name_plural': 'settings for related words',
            },
        ),
        migrations.CreateModel(
            name='WeekTopics',
            fields=[
                ('week', models.DateField(primary_key=True, serialize=False)),
                ('places', analytics.models.fields.ArrayField(dtype=[('id', '<i4'), ('leaf', '<i4')], editable=False)),
                ('leaves', analytics.models.fields.ArrayField(dtype=[('id', '<i4'), ('branch', '<i4'), ('articles', '<i4')], editable=False)),
                ('handovers', analytics.models.fields.ArrayField(default=list, dtype=[('earlier', '<i4'), ('later', '<i4')], editable=False)),
                ('fitted', models.PositiveIntegerField()),
                ('profile_keywords', analytics.models.fields.RowsField(dtype='<i4', editable=False)),
                ('profile_weights', analytics.models.fields.ArrayField(dtype='<f4', editable=False)),
                ('remembered', models.FloatField()),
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
            name='ArticleWords',
            fields=[
                ('article', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='words', serialize=False, to='crawler.article')),
                ('day', models.DateField(db_index=True)),
                ('title_end', models.PositiveIntegerField()),
                ('lead_end', models.PositiveIntegerField()),
                ('indexed', models.BooleanField(db_default=False)),
                ('ids', analytics.models.fields.ArrayField(dtype='<i4', editable=False)),
            ],
            options={
                'indexes': [models.Index(condition=models.Q(('indexed', False)), fields=['day'], name='unindexed')],
            },
        ),
        migrations.CreateModel(
            name='Correction',
            fields=[
                ('id', models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('made', models.DateTimeField(verbose_name='made')),
                ('article', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, to='crawler.article', verbose_name='article')),
                ('category', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, to='crawler.category', verbose_name='category')),
                ('editor', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, to=settings.AUTH_USER_MODEL, verbose_name='editor')),
            ],
            options={
                'verbose_name': 'category correction',
                'verbose_name_plural': 'category corrections',
            },
        ),
        migrations.CreateModel(
            name='Definition',
            fields=[
                ('id', models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('keywords', models.TextField(blank=True, verbose_name='keywords')),
                ('learnt', models.DateTimeField(null=True, verbose_name='learnt')),
                ('arrays', models.BinaryField(default=b'')),
                ('questions', analytics.models.fields.ArrayField(default=list, dtype='<i4', editable=False)),
                ('category', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, to='crawler.category', verbose_name='category')),
            ],
            options={
                'verbose_name': 'defined category',
                'verbose_name_plural': 'defined categories',
            },
        ),
        migrations.CreateModel(
            name='Passage',
            fields=[
                ('id', models.BigAutoField(primary_key=True, serialize=False)),
                ('tokens', analytics.models.search.TokensField()),
                ('article', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='crawler.article')),
            ],
        ),
        migrations.CreateModel(
            name='Postings',
            fields=[
                ('id', models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('stamp', models.BigIntegerField(db_index=True, default=analytics.models.stamped.new_stamp, editable=False)),
                ('month', models.DateField()),
                ('bucket', models.PositiveSmallIntegerField()),
                ('keywords', analytics.models.fields.ArrayField(dtype='<i4', editable=False)),
                ('articles', analytics.models.fields.RowsField(dtype='<i4', editable=False)),
            ],
            options={
                'indexes': [models.Index(fields=['month', 'bucket', 'stamp'], name='month_stamps')],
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
                ('failures', models.PositiveIntegerField(default=0)),
                ('retry_at', models.DateTimeField(null=True)),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('stage', 'day'), name='one_stale_day')],
            },
        ),
        migrations.CreateModel(
            name='Story',
            fields=[
                ('id', models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('born', models.DateField()),
                ('first_day', models.DateField()),
                ('last_day', models.DateField()),
                ('name', models.CharField(blank=True, max_length=200, verbose_name='name')),
                ('curated', models.BooleanField(default=False)),
                ('merged_on', models.DateField(null=True)),
                ('split_on', models.DateField(null=True)),
                ('merged_into', models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='analytics.story')),
                ('split_from', models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='analytics.story')),
            ],
            options={
                'verbose_name': 'story',
                'verbose_name_plural': 'stories',
                'default_permissions': ['change'],
            },
        ),
        migrations.CreateModel(
            name='StoryEvent',
            fields=[
                ('id', models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('merge', 'Merge'), ('split', 'Split'), ('move', 'Move'), ('rename', 'Rename')], max_length=10)),
                ('day', models.DateField()),
                ('by_editor', models.BooleanField(default=False)),
                ('editor', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('other', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='analytics.story')),
                ('story', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='analytics.story')),
            ],
            options={
                'default_permissions': [],
            },
        ),
        migrations.CreateModel(
            name='StoryLink',
            fields=[
                ('id', models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('strength', models.FloatField()),
                ('higher', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='analytics.story')),
                ('lower', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='analytics.story')),
            ],
            options={
                'default_permissions': [],
            },
        ),
        migrations.CreateModel(
            name='BlockRule',
            fields=[
                ('id', models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('allows', models.BooleanField(choices=[(False, 'Block'), (True, 'Always allow')], default=False, verbose_name='effect')),
                ('kind', models.CharField(choices=[('keyword', 'Keyword'), ('phrase', 'Exact phrase'), ('search', 'Search'), ('category', 'Category'), ('story', 'Story'), ('theme', 'Theme'), ('source', 'Source'), ('address', 'Address')], default='keyword', max_length=10, verbose_name='kind')),
                ('text', models.CharField(blank=True, max_length=2000, verbose_name='text')),
                ('place', models.CharField(choices=[('all', 'anywhere in the article'), ('head', 'in the title or lead'), ('title', 'in the title')], default='all', max_length=5, verbose_name='where')),
                ('reason', models.CharField(blank=True, max_length=200, verbose_name='reason')),
                ('changed', models.DateTimeField(auto_now=True, verbose_name='changed')),
                ('articles', analytics.models.fields.ArrayField(default=list, dtype='<i4', editable=False)),
                ('category', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, to='crawler.category', verbose_name='category')),
                ('source', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, to='crawler.source', verbose_name='source')),
                ('story', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, to='analytics.story', verbose_name='story')),
                ('theme', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, to='analytics.theme', verbose_name='theme')),
            ],
            options={
                'verbose_name': 'blocking rule',
                'verbose_name_plural': 'blocking rules',
                'ordering': ['-id'],
            },
        ),
        migrations.CreateModel(
            name='WordVectors',
            fields=[
                ('id', models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('preset', models.CharField(choices=[('default', 'Default: 128 dimensions'), ('thesis', 'Võ (2021): 300 dimensions, several times slower')], max_length=10, verbose_name='settings')),
                ('version', models.PositiveIntegerField(default=0, verbose_name='updates')),
                ('updated', models.DateTimeField(auto_now=True, verbose_name='updated')),
                ('article_count', models.PositiveIntegerField(default=0, verbose_name='articles read')),
                ('keyword_count', models.PositiveIntegerField(default=0, verbose_name='keywords')),
                ('stability', models.FloatField(null=True)),
                ('articles', analytics.models.fields.ArrayField(dtype='<i4', editable=False)),
                ('keywords', analytics.models.fields.ArrayField(dtype='<i4', editable=False)),
                ('vectors', analytics.models.fields.ArrayField(dtype='<f4', editable=False)),
                ('tally', analytics.models.fields.ArrayField(dtype=[('keyword', '<i4'), ('articles', '<i4'), ('occurrences', '<i8')], editable=False)),
                ('category', models.OneToOneField(null=True, on_delete=django.db.models.deletion.CASCADE, to='crawler.category', verbose_name='category')),
            ],
            options={
                'verbose_name': 'related words',
                'verbose_name_plural': 'related words',
            },
        ),
        migrations.CreateModel(
            name='Answer',
            fields=[
                ('id', models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('belongs', models.BooleanField()),
                ('article', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='crawler.article')),
                ('definition', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='answers', to='analytics.definition')),
            ],
            options={
                'default_permissions': (),
                'constraints': [models.UniqueConstraint(fields=('definition', 'article'), name='one_answer')],
            },
        ),
        migrations.AddIndex(
            model_name='story',
            index=models.Index(condition=models.Q(('merged_into__isnull', False), ('split_from__isnull', False), _connector='OR'), fields=['last_day', 'first_day'], name='redirecting_stories'),
        ),
        migrations.AddConstraint(
            model_name='storylink',
            constraint=models.UniqueConstraint(fields=('lower', 'higher'), name='one_story_link'),
        ),
        migrations.AddConstraint(
            model_name='wordvectors',
            constraint=models.UniqueConstraint(django.db.models.functions.comparison.Coalesce('category', 0), name='one_for_all_news'),
        ),
    ]
