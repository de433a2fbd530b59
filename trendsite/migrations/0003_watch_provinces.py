from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("trendsite", "0002_leave_categories_out")]

    operations = [
        migrations.AddField(
            model_name="watch", name="provinces", field=models.JSONField(default=list)
        ),
    ]
