"""What each article's title and lead say of its kind and its weight as news."""

from django.db import models

from analytics.methods.news.appraiser import APPRAISAL
from analytics.models.fields import ArrayField
from analytics.models.stamped import Stamped

APPRAISAL_COLUMNS = [("id", "<i4"), *APPRAISAL]


class DayAppraisals(Stamped):
    day = models.DateField(primary_key=True)
    entries = ArrayField(APPRAISAL_COLUMNS)  # in order of id

    class Meta:
        default_permissions = []
