"""Shows how the main events of a period rose and faded, and lists them all."""

from typing import get_args

from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext as _

from analytics.findings.stories.links import links_of
from analytics.findings.storylines.events import Event, Grouping, events
from analytics.store.scope import Scope
from crawler import gaps
from trendsite.features.stories.feature import StoriesParameters, feature
from trendsite.features.stories.river import Band, river_figure
from trendsite.web import page, parameters
from trendsite.web.charts import style
from trendsite.web.links import link
from trendsite.web.provenance import Provenance

BAND_CHOICES = (8, 12, 25)
DEFAULT_BANDS, MOST_BANDS = 12, 50
SPARK_BARS = 40


@feature.page("stories/", "stories")
def stories_page(request: HttpRequest) -> HttpResponseBase:
    scope = StoriesParameters.read(request.GET).scope
    bands = parameters.number(request.GET, "n", DEFAULT_BANDS, MOST_BANDS)
    grouping = parameters.choice(request.GET, "group", get_args(Grouping))
    found = events(scope, grouping)
    period, listed = found.period, page.paginate(request, found.ranked)
    on_page, main = [int(key) for key in listed], found.ranked[:bands].tolist()
    keys = list({*main, *on_page})
    lines = dict(zip(keys, found.described(keys), strict=True))
    context = {
        "scope": scope,
        "provenance": Provenance(period.background),
        "grouping": grouping,
        "page": listed,
        "storylines": int((found.ranked < 0).sum()),
        "lines": [(lines[key], _coarse(lines[key].daily)) for key in on_page],
        "river": main and _river({key: lines[key] for key in main}, period.background),
        "bands": bands,
        "band_choices": BAND_CHOICES,
        "articles": int(period.chosen.sum()),
        "waiting": period.waiting,
    }
    return page.show(request, "stories/stories.html", context)


def _river(lines: dict[int, Event], scope: Scope) -> style.Chart:
    days, bands = scope.days, []
    for key, line in lines.items():
        active = [place for place, count in enumerate(line.daily) if count]
        span = slice(active[0], active[-1] + 1)
        address = link("storyline" if line.storyline else "story", None, abs(key))
        bands.append(Band(key, line.name, address, days[span], line.daily[span]))
    ids = [key for key, line in lines.items() if not line.storyline]
    # Only the strongest link into each story is drawn: the last one to be entered here.
    parents = {
        found.later.id: found.earlier.id
        for found in reversed(links_of(ids, scope.last_day))
        if found.earlier.id in ids and found.later.id in ids
    }
    links = [(earlier, later) for later, earlier in parents.items()]
    figure = river_figure(bands, links, scope.first_day, scope.last_day)
    missing = gaps.uncollected_days(scope.first_day, scope.last_day, scope.sources)
    most = max(max(band.articles) for band in bands)
    note = _("A band is as thick as its day’s articles, up to %(most)d.") % {"most": most}
    if links:
        note += " " + _("A dotted line leads to a story that grew out of another.")
    return style.Chart(
        name="river",
        title=_("How the main events rose and faded"),
        note=note,
        figure=style.hatch(figure, missing),
        columns=["story", "headline", "day", "articles", "storyline"],
        rows=(
            (max(band.id, 0) or None, band.headline, day, count, lines[band.id].storyline or None)
            for band in bands
            for day, count in zip(band.days, band.articles, strict=True)
        ),
    )


def _coarse(daily: list[int]) -> list[int]:
    step = -(-len(daily) // SPARK_BARS)
    return [sum(daily[start : start + step]) for start in range(0, len(daily), step)]
