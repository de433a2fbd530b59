from django.db import models

from analytics.models.fields import ArrayField, RowsField
from analytics.models.stamped import Stamped

# `provinces` has a bit for each of `analytics.text.provinces.PROVINCES`.
NAME_ENTRY_COLUMNS = [("id", "<i4"), ("provinces", "<u8")]
# `start` and `end` count the article's letters and digits. `written` is a NameSpelling's id.
NAMED_COLUMNS = [(name, "<i4") for name in ("article", "start", "end", "written", "name")]


class DayNames(Stamped):
    """The names and provinces of one day's articles, in order of id."""

    day = models.DateField(primary_key=True)
    entries = ArrayField(NAME_ENTRY_COLUMNS)
    # For each entry its distinct name ids, in order of first mention. Lone given names and the
    # outlet's own name are left out.
    people = RowsField()
    organisations = RowsField()
    places = RowsField()
    mentions = ArrayField(NAMED_COLUMNS)  # all of them, in reading order

    class Meta:
        default_permissions = []
