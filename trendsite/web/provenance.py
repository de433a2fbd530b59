"""Says in words what a chart or a report counted, so that it can be cited."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby

from django.utils.functional import Promise
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from analytics.findings.search.matching import Search
from analytics.store.scope import UNCATEGORISED, Scope
from common import clock
from crawler import expiry, gaps
from crawler.models import Category, Source
from trendsite.web import wording
from trendsite.web.scope_form import hours_of
from trendsite.web.search_form import FIELDS

MOST_NAMED = 12
NO_CATEGORY = "Uncategorised"

Line = tuple[str | Promise, str | Promise]  # a label and its text


@dataclass(frozen=True)
class Provenance:
    scope: Scope
    conditions: Sequence[Line] = ()  # what else chose the articles
    denominator: str | Promise = ""  # by default, the scope's articles
    searches: Sequence[Search] = ()
    keywords: Sequence[str] = ()  # for the API; `conditions` has them in words

    @property
    def out_of(self) -> str:
        return str(self.denominator) or _("Every article of these outlets and categories")

    def looked_for(self) -> list[Line]:
        if not self.searches:
            return list(self.conditions)
        texts = "; ".join(dict.fromkeys(search.query.text for search in self.searches))
        fields = FIELDS[self.searches[0].fields]
        return [(_("Query"), texts), (_("Fields"), fields), *self.conditions]

    def lines(self) -> list[Line]:
        scope = self.scope
        outlets = dict(Source.objects.values_list("id", "name"))
        last = min(scope.last_day, clock.today())
        collected = gaps.days_collected(scope.first_day, last, scope.sources)
        named = _list(sorted(outlets[id] for id in collected))
        if not scope.sources:
            named = _("All. Collected: %(outlets)s") % {"outlets": named or _("None")}
        days = (last - scope.first_day).days + 1
        shortfalls = {outlets[id]: days - count for id, count in collected.items()}
        return [
            *self.looked_for(),
            (_("Period"), _period(scope)),
            (_("Outlets"), named),
            (_("Categories"), _categories(scope.categories) or _("All")),
            *([(_("Left out"), _categories(scope.without))] if scope.without else []),
            *([(_("Provinces"), _list(sorted(scope.provinces)))] if scope.provinces else []),
            *([(_("Tone"), _list(tones))] if (tones := tone_filters(scope)) else []),
            (_("Out of"), self.out_of),
            (_("Gaps"), _gaps(scope, last, shortfalls)),
            *([(_("Expired text"), notice)] if (notice := expiry_notice(scope)) else []),
            (_("Counted"), f"{wording.moment(clock.now())} (UTC+7), Trendsite"),
        ]

    def statements(self) -> list[str]:
        return [f"{label}: {text}" for label, text in self.lines()]


def tone_filters(scope: Scope) -> list[str]:
    """Words what the scope asks of tone and promotion."""
    tones = [str(label) for name, label in wording.TONE_LABELS.items() if name in scope.tones]
    if scope.promotion is None:
        return tones
    return [*tones, _("Promotion") if scope.promotion else _("Not promotion")]


def expiry_notice(scope: Scope) -> str:
    if not (last := expiry.last_expired(scope.first_day, scope.last_day)):
        return ""
    return _(
        "Articles up to %(day)s have lost their leads and bodies to the retention window. "
        "A search finds them by their titles alone; their keywords still count the whole text."
    ) % {"day": wording.period(last, last)}


def stored_category_names() -> dict[int, str]:
    """Names the categories for exports and the API, the same in every language."""
    return dict(Category.objects.values_list("id", "name")) | {UNCATEGORISED: NO_CATEGORY}


def category_labels() -> dict[int, str]:
    """Names the categories in the reader's language, with Uncategorised last."""
    return {c.id: str(c) for c in Category.objects.all()} | {UNCATEGORISED: _("Uncategorised")}


def _categories(ids: frozenset[int]) -> str:
    return _list([name for id, name in category_labels().items() if id in ids]) if ids else ""


def _period(scope: Scope) -> str:
    if hours_of(scope):
        return f"{wording.moment(scope.start)} – {wording.moment(scope.end)}"
    return wording.period(scope.first_day, scope.last_day)


def _gaps(scope: Scope, last: date, shortfalls: dict[str, int]) -> str:
    """Words the days that no outlet has, and then the further days that single outlets lack."""
    missing = gaps.uncollected_days(scope.first_day, last, scope.sources)
    partly = gaps.partly_collected(missing, scope.sources)
    nothing = [day for day in missing if day not in partly]
    further = [
        ngettext("%(outlet)s, %(days)d day", "%(outlet)s, %(days)d days", days)
        % {"outlet": outlet, "days": days}
        for outlet, days in sorted(shortfalls.items())
        if days > len(missing)
    ]
    parts = [
        _("Nothing collected: %(days)s.") % {"days": _runs(nothing)} if nothing else "",
        _("Partly collected: %(days)s.") % {"days": _runs(sorted(partly))} if partly else "",
        _("Missing by outlet: %(outlets)s.") % {"outlets": _list(further)} if further else "",
    ]
    return " ".join(filter(None, parts)) or _("None")


def _runs(days: Sequence[date]) -> str:
    runs = groupby(enumerate(days), lambda pair: pair[1].toordinal() - pair[0])
    return _list(
        [wording.period(run[0][1], run[-1][1]) for run in (list(run) for _key, run in runs)]
    )


def _list(items: Sequence[str]) -> str:
    named = "; ".join(items[:MOST_NAMED])
    if len(items) <= MOST_NAMED:
        return named
    return _("%(some)s and %(count)d more") % {"some": named, "count": len(items) - MOST_NAMED}
