"""Shows a report, be it unsaved, saved or shared: as a page, or as the file that is asked for."""

from typing import Any

from django.http import HttpRequest, HttpResponseBase

from trendsite.features.report.chart import report_chart
from trendsite.features.report.listing import NARROWING, listing
from trendsite.reports import files
from trendsite.reports.handout import Handout
from trendsite.reports.saved import unsaved_link
from trendsite.web import links, parameters
from trendsite.web.files import downloads
from trendsite.web.files.formats import Chunks
from trendsite.web.page import show

# What a button of the list's form may ask for, besides its ticks.
NEXT_STEPS = ("page", "download", "whole")


def show_report(
    request: HttpRequest, template: str, handout: Handout, context: dict[str, Any]
) -> HttpResponseBase:
    """A page with `shared` in its context links to nothing else on the site."""
    if (which := parameters.text(request.GET, "download")) in files.KINDS:
        chunks = downloads.in_turn(_chunks(handout, which))
        return downloads.attachment(chunks, handout.file_name, files.KINDS[which])
    report, is_shared = handout.report, "shared" in context
    may_correct = not is_shared and request.user.has_perm("analytics.change_tonecorrection")
    intervals = [] if is_shared else report.intervals
    zoomed = [unsaved_link(handout, report.scope.over(i.first_day, i.last_day)) for i in intervals]
    unnarrowed = links.changed(request, **dict.fromkeys([*NARROWING, *NEXT_STEPS]))
    own = {
        "handout": handout,
        "report": report,
        "scope": report.scope,
        "search": report.subject.search,
        "provenance": handout.provenance,
        "chart": report_chart(report, zoomed),
        "most_earned": max(voice.now.earned for voice in report.voices),
        "most_mentions": max((outlet.now.mentions for outlet in report.outlets), default=0),
        "unnarrowed": unnarrowed,
        "narrow": unnarrowed + ("&" if "?" in unnarrowed else "?"),
    }
    return show(request, template, own | listing(request, report, may_correct) | context)


def _chunks(handout: Handout, which: str) -> Chunks:
    yield files.written(handout, which)
