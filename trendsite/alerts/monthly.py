"""Mails saved reports: on request, or on the first of each month for the month before."""

from datetime import date, datetime, timedelta

from django.db import transaction

from common import clock
from trendsite.models import Delivery, SavedReport

HOUR = timedelta(hours=8)  # by when the last day's late articles have been collected


def subscribe(report: SavedReport, language: str) -> None:
    unmailed = SavedReport.objects.filter(id=report.id, mail_due=None)
    unmailed.update(mail_due=next_time(), language=language)


def stop(report_id: int) -> None:
    SavedReport.objects.filter(id=report_id).update(mail_due=None)
    Delivery.objects.filter(report=report_id, sent=None).delete()


def mail_report(report: SavedReport, language: str, month: date | None = None) -> None:
    """Queues the report of its own period, or of the month that begins on this day."""
    now = clock.now()
    about = {"owner_id": report.owner_id, "language": language, "month": month}
    report.deliveries.create(channel=Delivery.Channel.MAIL, created=now, due=now, **about)


def queue_due() -> None:
    """Queues each report that is due, once however many ask. After an outage, only the latest."""
    for report in SavedReport.objects.filter(mail_due__lte=clock.now(), owner__is_active=True):
        unclaimed = SavedReport.objects.filter(id=report.id, mail_due=report.mail_due)
        with transaction.atomic():
            if unclaimed.update(mail_due=next_time()):
                month = (_this_month() - timedelta(days=1)).replace(day=1)
                mail_report(report, report.language, month)


def next_time() -> datetime:
    return clock.start_of((_this_month() + timedelta(days=31)).replace(day=1)) + HOUR


def _this_month() -> date:
    return clock.day_of(clock.now() - HOUR).replace(day=1)
