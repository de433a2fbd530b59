from datetime import date

import plotly.graph_objects as go

from analytics.findings.bursts.burst_map import MajorBurst
from analytics.findings.bursts.queries import Burst, Timeline
from common.clock import days_between
from trendsite.features.bursts.chart import burst_map_chart
from trendsite.features.keywords.chart import timeline_chart
from trendsite.web.charts import style
from trendsite.web.charts.sparkline import sparkline

DAYS = days_between(date(2025, 11, 1), date(2025, 11, 4))
OUTER, INNER = Burst(1, DAYS[1], DAYS[2], 25, 9.0), Burst(2, DAYS[2], DAYS[2], 20, 7.0)
TIMELINE = Timeline(DAYS, [1, 5, 20, 0], [100, 50, 80, 0], [OUTER, INNER])


def draw(as_share=False):
    return timeline_chart(
        "bão",
        TIMELINE,
        as_share=as_share,
        marked=INNER,
        captions=[(OUTER, "<i>lũ")],
        period=(DAYS[0], DAYS[0]),
        uncollected=DAYS[3:],
        day_link="/articles/?day={x}",
    )


def test_timeline_shades_bursts_and_hatches_gaps():
    figure = go.Figure(draw().figure)
    bars, hatching = figure.data
    assert bars.y == (1, 5, 20, 0)
    assert [colour == style.ACCENT for colour in bars.marker.color] == [False, False, True, False]
    assert [(shape.x0, shape.x1) for shape in figure.layout.shapes[:2]] == [
        ("2025-11-01 12:00", "2025-11-03 12:00"),
        ("2025-11-02 12:00", "2025-11-03 12:00"),
    ]
    assert figure.layout.annotations[0].text == "<b>1.</b> &lt;i&gt;lũ"
    assert hatching.x == ("2025-11-04",)
    assert hatching.marker.pattern.shape == "/"


def test_timeline_as_shares_keeps_the_counts():
    chart = draw(as_share=True)
    assert chart.figure["data"][0]["y"] == [1, 10, 25, 0]
    assert [row[1:] for row in chart.rows] == [
        (1, 100, 1, 0, True),
        (5, 50, 10, 1, True),
        (20, 80, 25, 2, True),
        (0, 0, 0, 0, False),
    ]


def test_burst_map_has_a_bar_over_each_bursts_days_and_no_markup():
    burst = MajorBurst(
        "<b>x</b>",
        OUTER,
        [INNER],
        25,
        ["<a href='/'>y</a>"],
        None,
        (OUTER.start, OUTER.end),
        [1, 2],
    )
    figure = go.Figure(
        burst_map_chart([burst], ["/k"], (DAYS[0], DAYS[-1]), (DAYS[1], DAYS[1]), []).figure
    )
    (bars,) = figure.data
    assert (bars.base, bars.x) == (("2025-11-01 12:00", "2025-11-02 12:00"), (style.DAY_WIDTH,) * 2)
    assert bars.marker.opacity[0] < bars.marker.opacity[1]
    assert figure.layout.annotations[0].text.startswith("<b>&lt;b&gt;x&lt;/b&gt;</b>")
    assert figure.layout.shapes[0].x1 == "2025-11-02 12:00"
    assert go.Layout(figure.layout.meta["narrow"]).yaxis.ticktext == ("&lt;b&gt;x&lt;/b&gt;",)
    assert "<a" not in bars.hovertext[0] + figure.layout.annotations[0].text


def test_labels_wrap_and_cannot_hold_a_plotly_template():
    assert style.label("một hai ba bốn năm sáu", 8, lines=2) == "một hai<br>ba bốn…"
    assert style.label("R&D %{y}") == "R&amp;D %&#123;y}"


def test_sparkline_scales_to_its_peak_and_leaves_gaps_empty():
    svg = sparkline([0, None, 5, 10], recent=1, label="<i>")
    assert '<path d="M0.0 40v-1.0h12.0V40zM70.0 40v-20.5h12.0V40z"/>' in svg
    assert '<path class="recent" d="M105.0 40v-40.0h12.0V40z"/>' in svg
    assert "&lt;i&gt;" in svg


def test_a_long_sparkline_is_averaged_into_few_bars():
    svg = sparkline([None] * 3 + [4] * 207, recent=6)
    assert svg.count("v-40.0") == 69
    assert svg.split("recent")[1].count("M") == 2
