import common.problems
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('trendsite', '0005_word_failures'),
    ]

    operations = [
        migrations.AddField(
            model_name='sighting',
            name='alert',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='sightings', to='trendsite.alert'),
        ),
        migrations.AddField(
            model_name='watch',
            name='promotion',
            field=models.BooleanField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name='watch',
            name='tones',
            field=models.JSONField(default=list),
        ),
        migrations.AlterField(
            model_name='delivery',
            name='error',
            field=common.problems.ProblemField(blank=True),
        ),
        migrations.AlterField(
            model_name='watch',
            name='kind',
            field=models.CharField(choices=[('stories', 'Each new event'), ('articles', 'Every article'), ('bad', 'Only bad news'), ('bursts', 'Only bursts')], default='stories', max_length=10),
        ),
    ]
