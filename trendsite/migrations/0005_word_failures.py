import json
import re

from django.db import migrations

PYTHON_VALUE = re.compile(r"^[\[({]|^\w+$|^timed out$")
UNEXPLAINED = ["The message could not be sent. The site's log has the cause.", {}]


def encode(apps, _editor):
    """Stores each error as a ProblemField does. Sentences stay, and Python values give way."""
    deliveries = apps.get_model("trendsite", "Delivery").objects
    for id, error in list(deliveries.exclude(error="").values_list("id", "error")):
        coded = UNEXPLAINED if PYTHON_VALUE.match(error) else [error, {}]
        deliveries.filter(id=id).update(error=json.dumps(coded))


class Migration(migrations.Migration):
    dependencies = [("trendsite", "0004_adjusted_mixture")]

    operations = [migrations.RunPython(encode)]
