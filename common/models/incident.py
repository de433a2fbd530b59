from datetime import timedelta

from django.db import models

from common import clock
from common.problems import ProblemField

SILENCE = timedelta(minutes=1)  # an outage that nobody has confirmed for this long is over


class Incident(models.Model):
    """A fault, kept so that the status page can tell of it afterwards. See `common.incidents`."""

    class Kind(models.TextChoices):
        DATABASE_DOWN = "database_down"
        DISK_FULL = "disk_full"
        QUEUE_DOWN = "queue_down"
        QUEUE_EMPTIED = "queue_emptied"
        PROCESS_ENDED = "process_ended"  # the subject is the launcher's name for it
        CRAWL_CUT_OFF = "crawl_cut_off"  # the subject is a source's id
        # The subject of these is a stage.
        STAGE_CUT_OFF = "stage_cut_off"
        STAGE_FAILED = "stage_failed"
        DAY_FAILED = "day_failed"  # the item is the day
        ARTICLE_LEFT_OUT = "article_left_out"  # the item is the article's id

    kind = models.CharField(max_length=20, choices=Kind)
    subject = models.CharField(max_length=40, blank=True)
    item = models.CharField(max_length=20, blank=True)
    first = models.DateTimeField()
    last = models.DateTimeField(db_index=True)
    unresolved = models.BooleanField(default=False)  # as of `last`
    detail = ProblemField(blank=True)  # may name the operator's machines and files

    @property
    def ongoing(self) -> bool:
        return self.unresolved and clock.now() - self.last < SILENCE
