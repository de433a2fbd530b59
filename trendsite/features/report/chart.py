"""Draws a report's mentions over time, by tone."""

from django.utils.translation import gettext as _

from analytics.findings.reports.report import Report
from analytics.findings.reports.standing import Standing
from trendsite.reports.handout import STANDINGS, TONES
from trendsite.web.charts import style

COLOURS = {
    Standing.BAD: style.SERIES[0],
    Standing.NEUTRAL: style.FAINT,
    Standing.GOOD: style.SERIES[3],
}
COLUMNS = ["from", "to", "in_headline", "in_passing", "all_articles", "days_not_collected"]


def report_chart(report: Report, links: list[str]) -> style.Chart:
    """Draws a bar for each interval, which leads to its address in `links` if there are any."""
    tallies, missing = [interval.tally for interval in report.intervals], set(report.uncollected)
    series = [
        *((str(STANDINGS[t]), COLOURS[t], [one.standings[t] for one in tallies]) for t in TONES),
        (_("Other mentions"), style.RULE, [one.mentions - one.rated for one in tallies]),
    ]
    lengths = [(i.last_day - i.first_day).days + 1 for i in report.intervals]
    counted = _("%(count)s of %(total)s articles") % {"count": "%{y:,}", "total": "%{customdata:,}"}
    traces = [
        {
            "type": "bar",
            "name": name,
            "x": [interval.first_day.isoformat() for interval in report.intervals],
            "y": counts,
            "offset": -0.4 * style.DAY_WIDTH,
            "width": [0.8 * days * style.DAY_WIDTH for days in lengths],
            "marker": {"color": colour, "line": {"width": 0}},
            "customdata": [tally.articles for tally in tallies],
            "hovertemplate": f"%{{x}}<br>{name}: {counted}<extra></extra>",
            "meta": {"links": links} if links else {},
        }
        for name, colour, counts in series
    ]
    figure = style.figure(
        traces,
        height=260,
        barmode="stack",
        showlegend=True,
        legend={"orientation": "h", "y": 1, "yanchor": "bottom", "traceorder": "normal"},
        xaxis=style.axis_of_days(report.scope.first_day, report.scope.last_day),
        yaxis=style.count_axis(_("Articles"), max(tally.mentions for tally in tallies)),
    )
    figure = style.hatch(figure, report.uncollected)
    lacking = (sum(i.first_day <= day <= i.last_day for day in missing) for i in report.intervals)
    rows = (
        (i.first_day, i.last_day, t.in_headline, t.in_passing, t.articles, days, *t.standings)
        for i, t, days in zip(report.intervals, tallies, lacking, strict=True)
    )
    columns = [*COLUMNS, *(standing.name.lower() for standing in Standing)]
    return style.Chart("report", _("Mentions, by their tone as a guess"), figure, columns, rows)
