from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("trendsite", "0003_watch_provinces")]

    operations = [migrations.RenameModel("Appeal", "AdjustedMixture")]
