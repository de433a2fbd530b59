"""A source's health in a word, with its cause and what to do about it."""

from functools import cached_property
from typing import Literal, NamedTuple

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common import clock, guards
from crawler import gaps, losses
from crawler.figures import Figures, of_sources
from crawler.models import CrawlRun, SkippedPage, Source

Reason = SkippedPage.Reason
LOW_VOLUME = 0.5  # of normal
SMALLEST_NORMAL = 10  # below this, a quiet day is chance

PAGE_CAUSES = {
    Reason.FAILED: gettext_lazy("Its article pages fail to load."),
    Reason.REFUSED: gettext_lazy("It refuses the crawler its article pages."),
    Reason.GONE: gettext_lazy("It says that the articles that it lists do not exist."),
    Reason.NOT_ARTICLE: gettext_lazy("Its article pages show something else, such as a notice."),
    Reason.DISALLOWED: gettext_lazy("Its robots.txt disallows its article pages."),
    Reason.NO_TEXT: gettext_lazy("No text is found on its article pages."),
}


class Verdict(NamedTuple):
    tone: Literal["good", "warn", "bad", "idle"]
    label: str
    cause: str = ""
    advice: str = ""
    error: str = ""  # may name the operator's machines, so it is not for the public


class Condition(Figures):
    @cached_property
    def verdict(self) -> Verdict:
        return _verdict_on(self)


def conditions() -> list[Condition]:
    return [Condition(**vars(figures)) for figures in of_sources()]


def _verdict_on(figures: Figures) -> Verdict:
    """The gravest thing that is wrong."""
    if verdict := _on_schedule(figures):
        return verdict
    judges = (_on_feeds, _on_pages, _on_past_days, _on_yield)
    found = [v for judge in judges if (v := judge(figures))]
    return min(found, key=lambda v: v.tone != "bad", default=_untroubled(figures.source))


def _untroubled(source: Source) -> Verdict:
    if not settings.CRAWL:
        return Verdict("idle", _("Not collecting"))
    if not source.last_success:
        return Verdict("idle", _("Starting"), _("Its first crawl has not finished yet."))
    return Verdict("good", _("Working"))


def _on_schedule(figures: Figures) -> Verdict | None:
    source, poll = figures.source, figures.last_poll
    if source.paused:
        return Verdict("idle", _("Paused"))
    if not guards.may_contact(source.host):
        return Verdict("idle", _("Skipped"), _("Mirrors are in use, and it has none."))
    if not figures.next_poll:
        return Verdict("warn", _("No feeds"), advice=_("Give it a feed in the admin."))
    if source.failures and poll:
        if poll.outcome == CrawlRun.Outcome.REFUSED:
            cause = _("It refused the last crawl.")
            return Verdict("bad", _("Refused"), cause, _never_works_around(), poll.error)
        advice = _("It will be tried again by itself.") if settings.CRAWL else ""
        return Verdict("bad", _("Failing"), _("Its last crawl failed."), advice, poll.error)
    if settings.CRAWL and gaps.is_overdue(source):
        cause = _("A crawl is over an hour late.")
        return Verdict("bad", _("Overdue"), cause, _("Check that the worker and scheduler run."))
    return None


def _on_feeds(figures: Figures) -> Verdict | None:
    feeds = figures.source.feeds.all()
    broken = [feed for feed in feeds if feed.error]
    counts = {"broken": len(broken), "feeds": len(feeds)}
    cause = _("%(broken)s of its %(feeds)s feeds cannot be read.") % counts
    if losses.most_are_broken(feeds):
        return Verdict("bad", _("Failing"), cause, error=broken[0].error)
    # An admin cannot remove a shipped outlet's feed, so one that stays broken is only listed.
    is_added = figures.source.parser == "generic"
    worrying = next((feed for feed in broken if is_added or feed.has_just_broken), None)
    return Verdict("warn", _("Degraded"), cause, error=worrying.error) if worrying else None


def _on_pages(figures: Figures) -> Verdict | None:
    if not (loss := losses.page_loss(figures.source)):
        return None
    reason, error = Reason(loss.example.reason), loss.example.error
    advice = _("What the feeds give is kept, and the pages are tried again.")
    if not loss.most:
        cause = _("Some of its latest article pages could not be read.")
        return Verdict("warn", _("Degraded"), cause, advice, error)
    if reason in (Reason.REFUSED, Reason.DISALLOWED):
        return Verdict("bad", _("Refused"), str(PAGE_CAUSES[reason]), _never_works_around(), error)
    return Verdict("bad", _("Failing"), str(PAGE_CAUSES[reason]), advice, error)


def _on_past_days(figures: Figures) -> Verdict | None:
    source, failing = figures.source, [job for job in figures.backfills if job.failures]
    run = source.runs.filter(backfill__in=failing).exclude(error="").last()
    pages = losses.missing_pages(source).exclude(error="")
    example = run or pages.filter(day__in=losses.short_days(source) - {clock.today()}).last()
    if not example:
        return None
    cause, advice = (
        _("Some past days could not be collected."),
        _("It will be tried again by itself."),
    )
    return Verdict("warn", _("Degraded"), cause, advice, example.error)


def _on_yield(figures: Figures) -> Verdict | None:
    if figures.source.degraded:
        cause = _("Its pages have changed, and are being read by a less exact method.")
        return Verdict("warn", _("Degraded"), cause)
    normal = figures.normal or 0
    if settings.CRAWL and normal >= SMALLEST_NORMAL and figures.yesterday < LOW_VOLUME * normal:
        return Verdict("warn", _("Low volume"), _("Yesterday had under half the usual."))
    return None


def _never_works_around() -> str:
    return _(
        "Trendsite never works around a refusal. Ask the outlet, set it to feeds only, or pause it."
    )
