"""Counts a saved report afresh, so that it obeys the blocks and corrections of the moment."""

from typing import cast

from analytics.findings.reports.report import report
from analytics.findings.search.matching import Fields, Search, parse
from analytics.store.scope import Scope
from trendsite.models import SavedReport
from trendsite.reports.handout import Handout
from trendsite.web.links import link
from trendsite.web.search_form import search_parameters


def handout_of(saved: SavedReport, scope: Scope | None = None) -> Handout:
    """Gives the report, or that of another period, which the writer's words do not fit."""
    fields = cast(Fields, saved.searched)
    subject, *rivals = (Search(parse(text), fields) for text in [saved.query, *saved.rivals])
    found = report(scope or saved.scope, subject, rivals, saved.excluded)
    return (
        Handout(found, saved.name, saved.comments) if found.scope == saved.scope else Handout(found)
    )


def unsaved_link(handout: Handout, scope: Scope) -> str:
    """Links to the same report on any scope, as it is before it is saved."""
    subject, *rivals = (voice.search for voice in handout.report.voices)
    state = {"rival": [one.query.text for one in rivals], "exclude": handout.report.excluded_ids}
    return link("report", scope, **search_parameters(subject), **state)
