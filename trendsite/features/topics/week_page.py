"""Shows a map of one week's topics, and how it came about over the weeks before."""

from collections.abc import Iterator
from datetime import date

from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext as _

from analytics.findings.topics import history
from analytics.findings.topics.history import Flow
from analytics.findings.topics.names import TopicName
from analytics.findings.topics.queries import Week
from analytics.models.topics import WEEK, sunday_of
from analytics.store.scope import Scope
from trendsite.features.topics.feature import WeekParameters, feature
from trendsite.features.topics.flow_chart import Lane, Ribbon, topic_flow_figure
from trendsite.features.topics.map_chart import Tile, topic_map_figure
from trendsite.web.charts import style
from trendsite.web.links import link
from trendsite.web.page import show
from trendsite.web.provenance import Provenance

LARGEST_NAMED = 3
FLOW_WEEKS = 6
LEADING_LANES, MOST_LANES = 5, 16


@feature.page("topics/", "topics")
def topics_page(request: HttpRequest) -> HttpResponseBase:
    week = WeekParameters.read(request.GET).week()
    context: dict[str, object] = {"scope": week.scope, "week": week}
    if not week.topics:
        return show(request, "topics/topics.html", context)
    colours = _colours(week)
    first = week.scope.first_day - (FLOW_WEEKS - 1) * WEEK
    recent = week.scope.over(first, week.scope.last_day)
    flow = history.flow(recent)
    latest = [change for change in flow.changes if change.week == flow.weeks[-1]]
    context |= {
        "map": _map(week, colours),
        "flow": _flow(week, flow, colours),
        "flow_provenance": Provenance(recent),
        "provenance": Provenance(recent if request.GET.get("download") == "flow" else week.scope),
        "groups": [(top, week.children(top.id), colours[top.id]) for top in week.children(None)],
        "largest": week.leaves()[:LARGEST_NAMED],
        "new": {change.later for change in latest if change.kind in ("split", "appeared")},
    }
    return show(request, "topics/topics.html", context)


def week_link(page: str, scope: Scope, monday: date, *arguments: object, **extra: object) -> str:
    return link(page, scope.over(monday, sunday_of(monday)), *arguments, **extra)


def _colours(week: Week) -> dict[int, str]:
    """Gives each top topic and its children the colour that it had before, unless it is taken."""
    colours: dict[int, str] = {}
    for top in sorted(line.id for line in week.children(None)):
        colours[top] = style.free_colour(top, colours.values())
    return {line.id: colours[line.parent or line.id] for line in week.topics}


def _map(week: Week, colours: dict[int, str]) -> style.Chart:
    tiles = [
        Tile(
            t.id,
            t.parent,
            t.label,
            t.headline.text,
            t.articles,
            colours[t.id],
            link("topic", week.scope, t.id),
        )
        for t in week.topics
    ]
    return style.Chart(
        name="map",
        title=_("The week’s news by topic"),
        note=_(
            "A tile’s area is its articles. Choose one for its stories and articles. "
            "Topics too small for their names are only in the list below."
        ),
        figure=topic_map_figure(tiles),
        columns=["week", "id", "parent", "name", "keywords", "articles", "total"],
        rows=(
            (week.scope.first_day, t.id, t.parent, t.label, t.keywords, t.articles, week.total)
            for t in week.topics
        ),
    )


def _flow(week: Week, flow: Flow, colours: dict[int, str]) -> style.Chart | None:
    if not flow.changes:
        return None
    first = next(place for place, total in enumerate(flow.totals) if total)
    weeks = flow.weeks[first:]
    scope, telling, lanes = week.scope, _telling_leaves(flow), []
    names: dict[int, TopicName] = {line.id: line for line in week.leaves()}
    names |= flow.names(set(telling) - names.keys(), scope.first_day)
    for leaf in telling:
        course = flow.courses[leaf]
        counts = course.articles[first:]
        lanes.append(
            Lane(
                id=leaf,
                label=names[leaf].label,
                colour=colours.get(leaf) or colours.get(course.branch, style.FAINT),
                address=week_link("topic", scope, flow.nearest_week(leaf, scope.first_day), leaf),
                articles=counts,
                addresses=[week_link("articles", scope, monday, topic=leaf) for monday in weeks],
            )
        )
    drawn = {None, *(lane.id for lane in lanes)}
    ribbons = [
        Ribbon(weeks.index(change.week), change.earlier, change.later)
        for change in flow.changes
        if {change.earlier, change.later} <= drawn
    ]
    return style.Chart(
        name="flow",
        title=_("How topics continued, split, merged, appeared and ended"),
        note=_(
            "The largest topics, and those that changed. A band is as thick as its week’s "
            "articles, up to %(most)d. A band that crosses to another topic is a split or a merge."
        )
        % {"most": max(max(lane.articles) for lane in lanes)},
        figure=topic_flow_figure(weeks, lanes, ribbons),
        columns=[
            *("week", "change"),
            *("from", "from_name", "from_articles"),
            *("to", "to_name", "to_articles"),
        ],
        rows=_change_rows(flow),
    )


def _change_rows(flow: Flow) -> Iterator[tuple[object, ...]]:
    names = flow.names(flow.courses, flow.weeks[-1])

    def end(leaf: int | None, week: date) -> tuple[object, ...]:
        if not leaf:
            return None, None, None
        return leaf, names[leaf].label, flow.courses[leaf].articles[flow.weeks.index(week)]

    for c in flow.changes:
        yield c.week, c.kind, *end(c.earlier, c.week - WEEK), *end(c.later, c.week)


def _telling_leaves(flow: Flow) -> list[int]:
    """Picks the last week's largest leaves, then both ends of the largest changes, by family."""
    largest = sorted(flow.courses, key=lambda leaf: -flow.courses[leaf].articles[-1])
    families = [[leaf] for leaf in largest[:LEADING_LANES]]
    ends = [list(filter(None, [c.earlier, c.later])) for c in flow.changes if c.kind != "continued"]
    ends.sort(key=lambda leaves: -min(max(flow.courses[leaf].articles) for leaf in leaves))
    for leaves in [*ends, *([leaf] for leaf in largest)]:
        if len({leaf for family in [*families, leaves] for leaf in family}) <= MOST_LANES:
            related = [family for family in families if set(family) & set(leaves)]
            place = families.index(related[0]) if related else len(families)
            families = [family for family in families if family not in related]
            joined = [leaf for family in [*related, leaves] for leaf in family]
            families.insert(place, list(dict.fromkeys(joined)))
    return [leaf for family in families for leaf in family]
