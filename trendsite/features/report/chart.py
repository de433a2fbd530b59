"""Draws a report's mentions over time."""

from django.utils.translation import gettext as _

from analytics.findings.comparisons.report import Report
from trendsite.features.compare.chart import TITLES
from trendsite.web.charts import style


def report_chart(report: Report, links: list[str]) -> style.Chart:
    """Draws a bar for each interval, which leads to its address in `links`."""
    tallies, missing = [interval.tally for interval in report.intervals], set(report.uncollected)
    series = [
        (_("In the headline"), style.ACCENT, [tally.in_headline for tally in tallies]),
        (_("In passing"), style.FAINT, [tally.in_passing for tally in tallies]),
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
            "meta": {"links": links},
        }
        for name, colour, counts in series
    ]
    figure = style.figure(
        traces,
        height=260,
        barmode="stack",
        showlegend=True,
        xaxis=style.axis_of_days(report.scope.first_day, report.scope.last_day),
        yaxis=style.count_axis(_("Articles"), max(tally.mentions for tally in tallies)),
    )
    figure = style.hatch(figure, report.uncollected)
    lacking = (sum(i.first_day <= day <= i.last_day for day in missing) for i in report.intervals)
    rows = (
        (i.first_day, i.last_day, i.tally.in_headline, i.tally.in_passing, i.tally.articles, days)
        for i, days in zip(report.intervals, lacking, strict=True)
    )
    columns = ["from", "to", "in_headline", "in_passing", "all_articles", "days_not_collected"]
    return style.Chart("report", str(TITLES[report.step]), figure, columns, rows)
