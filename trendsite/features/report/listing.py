"""Lists a report's mentions: all of them, or those behind one of its figures."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
from django.http import HttpRequest
from django.utils.translation import gettext as _

from analytics.findings.reports.report import Mention, Report
from analytics.findings.reports.standing import Standing
from analytics.findings.tones.queries import article_tones
from analytics.store.name_columns import name_rows
from common import clock
from trendsite.reports.handout import STANDINGS, TONES, title_of
from trendsite.web import parameters
from trendsite.web.charts.style import Chart
from trendsite.web.page import paginate

A_PAGE = 100
MOST_PRINTED = 10_000
NARROWING = ("only", "outlet", "beside", "affair", "worst")
COLUMNS = ["id", "outlet", "published", "mention", "title", "url", "standing"]


class Group(NamedTuple):
    outlet: str
    in_headline: bool
    total: int  # on every page together
    mentions: list[tuple[Mention, str, str]]  # each with its standing's name and label


def listing(request: HttpRequest, report: Report, may_correct: bool) -> dict[str, Any]:
    """Gives a page of the list. With ?whole=1, which Print asks for, that is all of it."""
    is_whole = bool(parameters.text(request.GET, "whole"))
    ids, narrowed = (report.mention_ids, []) if is_whole else _narrowed(request, report)
    page = paginate(request, ids, MOST_PRINTED if is_whole else A_PAGE)
    outlets, in_headline, _standings = report.columns_of(ids)
    counts = Counter(zip(outlets.tolist(), in_headline.tolist(), strict=True))
    labels = {standing: (standing.name.lower(), str(STANDINGS[standing])) for standing in Standing}
    shown = report.mentions(list(page))
    guessed = [m.id for m in shown if m.standing in (*TONES, Standing.PROMOTION)]
    runs = groupby(shown, lambda m: (m.outlet, m.outlet_id, m.in_headline))
    return {
        "page": page,
        "pages": page.paginator.get_elided_page_range(page.number, on_each_side=1, on_ends=1),
        "narrowed": narrowed,
        "article_tones": article_tones(guessed) if may_correct and not is_whole else {},
        "groups": [
            Group(name, headline, counts[id, headline], [(m, *labels[m.standing]) for m in run])
            for (name, id, headline), run in runs
        ],
        "excluded": report.mentions(report.excluded_ids),
        "list": Chart("mentions", _("Every mention"), {}, COLUMNS, _rows(report)),
    }


def _narrowed(request: HttpRequest, report: Report) -> tuple[list[int], list[str]]:
    """Gives the mentions that the address chooses, and the choice in words."""
    ids = np.array(report.mention_ids, int)
    outlets, in_headline, standings = report.columns_of(report.mention_ids)
    kinds = {
        "earned": (_("Earned coverage"), standings <= Standing.UNRATED),
        "headline": (_("In the headline"), in_headline),
        **{one.name.lower(): (str(label), standings == one) for one, label in STANDINGS.items()},
    }
    only = parameters.choice(request.GET, "only", ["all", *kinds])
    outlet, beside, main, worst = (parameters.number(request.GET, n, 0) for n in NARROWING[1:])
    chosen = [kinds[only]] if only in kinds else []
    chosen += [(one.name, outlets == outlet) for one in report.outlets if one.id == outlet]
    for wanted, affairs in ((main, report.stories), (worst, report.worst)):
        chosen += [(title_of(a), np.isin(ids, a.ids)) for a in affairs if a.best.id == wanted]
    for name in (*report.people, *report.organisations):
        if name.id == beside:
            articles = report.matches.articles
            naming = articles.id[name_rows(articles, name.kind).holding(beside)]
            chosen.append((name.text, np.isin(ids, naming)))
    kept = np.logical_and.reduce([np.ones(len(ids), bool), *(mask for _label, mask in chosen)])
    return ids[kept].tolist(), [label for label, _mask in chosen]


def _rows(report: Report) -> Iterator[tuple[object, ...]]:
    for m in report.mentions(report.mention_ids):
        published = m.published if m.time_known or not m.published else clock.day_of(m.published)
        place = "headline" if m.in_headline else "passing"
        yield m.id, m.outlet, published, place, m.title, m.url, m.standing.name.lower()
