"""Writes a report's clippings and figures as a workbook, in the reader's language."""

import io
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from analytics.findings.reports.report import Tally
from common import clock
from trendsite.reports.handout import PARTS, STANDINGS, Handout, title_of
from trendsite.web.files.formats import TooLargeError
from trendsite.web.files.workbook import write_row
from trendsite.web.links import outlet_link

MOST_CLIPPINGS = 65_000  # a sheet holds 65,530 links
LONGEST_LINK = 2079  # that Excel takes
LONGEST_TEXT = 1000
AT_ONCE = 2000
NARROW, WIDE = 14, 70

Row = Sequence[object]


def workbook(handout: Handout) -> bytes:
    from xlsxwriter import Workbook

    report, file = handout.report, io.BytesIO()
    if len(report.mention_ids) > MOST_CLIPPINGS:
        problem = _("A workbook holds %(most)d clippings. Choose a shorter period.")
        raise TooLargeError(problem % {"most": MOST_CLIPPINGS})
    counts = [_("Mentions"), _("In the headline"), _("Earned coverage"), *STANDINGS.values()]
    counted = dict.fromkeys([*counts, _("Out of")], NARROW)
    with Workbook(file, {"in_memory": True, "default_date_format": "yyyy-mm-dd"}) as book:
        _clippings(book, _("Clippings"), handout, report.mention_ids)
        if report.excluded_ids:
            _clippings(book, _("Excluded"), handout, report.excluded_ids)
        for name, parts in ((_("Share of voice"), report.voices), (_("By outlet"), report.outlets)):
            rows = (
                (one.name, capfirst(dates), *_counts(tally))
                for one in parts
                for dates, tally in ((handout.dates, one.now), (handout.dates_before, one.before))
            )
            _sheet(book, name, {_("Name"): 30, _("Period"): 24, **counted}, rows)
        course = ((one.first_day, one.last_day, *_counts(one.tally)) for one in report.intervals)
        _sheet(book, _("Tone over time"), {_("From"): NARROW, _("To"): NARROW, **counted}, course)
        about = _sheet(book, _("What was counted"), {_("Report"): 120}, _about(handout))
        about.set_column(0, 0, 120, book.add_format({"text_wrap": True}))
    return file.getvalue()


def _sheet(book: Any, name: str, widths: dict[Any, int], rows: Iterable[Row]) -> Any:
    sheet = book.add_worksheet(name)
    for place, width in enumerate(widths.values()):
        sheet.set_column(place, place, width)
    sheet.set_row(0, 32, book.add_format({"bold": True, "text_wrap": True, "valign": "top"}))
    sheet.freeze_panes(1, 0)
    for line, row in enumerate([[str(heading) for heading in widths], *rows]):
        write_row(sheet, line, row)
    return sheet


def _counts(tally: Tally) -> Row:
    if not tally.articles:
        return [_("Not collected")]
    return [tally.mentions, tally.in_headline, tally.earned, *tally.standings, tally.articles]


def _clippings(book: Any, name: str, handout: Handout, ids: list[int]) -> None:
    report = handout.report
    affairs = {id: title_of(one) for one in (*report.stories, *report.worst) for id in one.ids}
    found = [m for n in range(0, len(ids), AT_ONCE) for m in report.mentions(ids[n : n + AT_ONCE])]
    found.sort(key=lambda mention: mention.published or clock.now())
    widths = {
        **{_("Day"): 12, _("Time"): 8, _("Outlet"): NARROW, _("Title"): WIDE},
        **{_("Mention"): 16, _("Counted as (a guess)"): 24, _("Storyline"): 40},
        **{_("Lead"): WIDE, _("Address"): WIDE},
    }
    rows = (
        (
            m.published and clock.day_of(m.published),
            f"{m.published.astimezone(clock.VIETNAM):%H:%M}"
            if m.published and m.time_known
            else "",
            m.outlet,
            m.title[:LONGEST_TEXT],
            _("In the headline") if m.in_headline else _("In passing"),
            str(STANDINGS[m.standing]),
            affairs.get(m.id, "")[:LONGEST_TEXT],
            m.lead[:LONGEST_TEXT],
            m.url[:LONGEST_LINK],
        )
        for m in found
    )
    sheet = _sheet(book, name, widths, rows)
    sheet.autofilter(0, 0, len(found), len(widths) - 1)
    for line, mention in enumerate(found, 1):
        if 0 < len(address := outlet_link(mention.url)) <= LONGEST_LINK:
            sheet.write_url(line, len(widths) - 1, address)


def _about(handout: Handout) -> Iterator[Row]:
    comments = (f"{PARTS[part]}: {text}" for part, text in handout.comments.items())
    statements = handout.provenance.statements()
    lines = [*handout.said.values(), *comments, *handout.caveats, *statements, *handout.method]
    yield from ([line] for line in (f"{handout.title}, {handout.dates}", *lines))
