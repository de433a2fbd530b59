"""Incidents in plain words, for the status page and the API."""

from dataclasses import dataclass
from datetime import date

from django.utils.translation import gettext_lazy as _

from analytics.models.days import FIRST_REAL_DAY
from analytics.pipeline import stages
from common import incidents
from common.incidents import Kind
from common.models import Incident
from crawler.models import Source
from trendsite.web import wording

WHILE_IT_LASTS = {
    Kind.DATABASE_DOWN: _("The database cannot be reached. Work resumes when it is back."),
    Kind.DISK_FULL: _("The disk is full. Work resumes when there is room."),
    Kind.QUEUE_DOWN: _("Redis cannot be used. Collection and analysis resume when it is back."),
}
AFTERWARDS = {
    Kind.DATABASE_DOWN: _("The database could not be reached, and work had to wait."),
    Kind.DISK_FULL: _("The disk was full, and work had to wait."),
    Kind.QUEUE_DOWN: _("Redis could not be used, and collection and analysis had to wait."),
    Kind.QUEUE_EMPTIED: _("Redis was emptied. No work was lost, as the database lists it."),
    Kind.PROCESS_ENDED: _("The background process “%(subject)s” ended, and was started again."),
    Kind.CRAWL_CUT_OFF: _("A crawl of %(source)s was cut off. The next one carries on from there."),
    Kind.STAGE_CUT_OFF: _("“%(step)s” was cut off. What it had not finished is done again."),
    Kind.STAGE_FAILED: _("“%(step)s” failed. The other steps go on, and it is tried again."),
    Kind.DAY_FAILED: _("“%(step)s” failed on %(day)s. Other days go on, and it is tried again."),
    Kind.ARTICLE_LEFT_OUT: _(
        "Article %(item)s made “%(step)s” fail. It is still stored, but left out of the analysis."
    ),
}


@dataclass(frozen=True)
class Fault:
    incident: Incident
    sentence: str


def recent() -> list[Fault]:
    """The recent faults, with those that still last first."""
    found = sorted(incidents.recent(), key=lambda incident: not incident.ongoing)
    crawls = [incident.subject for incident in found if incident.kind == Kind.CRAWL_CUT_OFF]
    sources = {str(source.id): source.name for source in Source.objects.filter(id__in=crawls)}
    return [Fault(incident, _sentence(incident, sources)) for incident in found]


def _sentence(incident: Incident, sources: dict[str, str]) -> str:
    kind, subject = Kind(incident.kind), incident.subject
    return (WHILE_IT_LASTS if incident.ongoing else AFTERWARDS)[kind] % {
        "subject": subject,
        "item": incident.item,
        "step": stage.label if (stage := stages.declared().get(subject)) else subject,
        "source": sources.get(subject) or _("a source since deleted"),
        "day": _day(date.fromisoformat(incident.item)) if kind == Kind.DAY_FAILED else "",
    }


def _day(day: date) -> str:
    return wording.day(day) if day >= FIRST_REAL_DAY else str(_("articles without a date"))
