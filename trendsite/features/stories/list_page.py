"""Shows how the main stories of a period rose and faded, and lists them all."""

from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext as _

from analytics.findings.stories import main_stories
from analytics.findings.stories.links import links_of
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
    period = main_stories.period(scope)
    listed = page.paginate(request, period.ranked)
    on_page = [int(story) for story in listed]
    main = period.ranked[:bands].tolist()
    lines = {line.id: line for line in period.lines(list({*main, *on_page}))}
    context = {
        "scope": scope,
        "provenance": Provenance(period.background),
        "page": listed,
        "lines": [(lines[story], _coarse(lines[story].daily)) for story in on_page],
        "river": main and _river([lines[story] for story in main], period.background),
        "bands": bands,
        "band_choices": BAND_CHOICES,
        "articles": int(period.chosen.sum()),
        "waiting": period.waiting,
    }
    return page.show(request, "stories/stories.html", context)


def _river(lines: list[main_stories.StoryLine], scope: Scope) -> style.Chart:
    days, bands = scope.days, []
    for line in lines:
        active = [place for place, count in enumerate(line.daily) if count]
        span = slice(active[0], active[-1] + 1)
        address = link("story", None, line.id)
        bands.append(Band(line.id, line.headline.text, address, days[span], line.daily[span]))
    ids = [band.id for band in bands]
    # Only the strongest link into each story is drawn: the last one to be entered here.
    parents = {
        found.later.id: found.earlier.id
        for found in reversed(links_of(ids, scope.last_day))
        if found.earlier.id in ids and found.later.id in ids
    }
    links = [(earlier, later) for later, earlier in parents.items()]
    figure = river_figure(bands, links, scope.first_day, scope.last_day)
    missing = gaps.uncollected_days(scope.first_day, scope.last_day, scope.sources)
    return style.Chart(
        name="river",
        title=_("How the main stories rose and faded"),
        note=_(
            "A band is as thick as its day’s articles, up to %(most)d. "
            "A dotted line leads to a story that grew out of another."
        )
        % {"most": max(max(band.articles) for band in bands)},
        figure=style.hatch(figure, missing),
        columns=["story", "headline", "day", "articles"],
        rows=(
            (band.id, band.headline, day, count)
            for band in bands
            for day, count in zip(band.days, band.articles, strict=True)
        ),
    )


def _coarse(daily: list[int]) -> list[int]:
    step = -(-len(daily) // SPARK_BARS)
    return [sum(daily[start : start + step]) for start in range(0, len(daily), step)]
