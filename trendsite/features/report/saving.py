"""Saves a report with its name and comments, or changes one."""

from operator import attrgetter
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponseBase, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache

from analytics.store.scope import Scope
from common.text import storable
from trendsite.accounts.one_at_a_time import one_at_a_time
from trendsite.features.report.feature import ReportParameters, feature, kept_together
from trendsite.features.report.page import typed_fields
from trendsite.features.report.saved_pages import own_report
from trendsite.models.reports import NAME_LENGTH, SavedReport
from trendsite.reports.handout import PARTS
from trendsite.web.access import signed_in
from trendsite.web.parameters import InputError
from trendsite.web.provenance import Line, Provenance

CONTENTS = [
    "name",
    "query",
    "searched",
    "rivals",
    "first_day",
    "last_day",
    "filters",
    "excluded",
    "comments",
]
MOST_SAVED = 100
LONGEST_SUMMARY, LONGEST_COMMENT = 2000, 350  # what a slide holds, and the foot of one


class Lines(forms.CharField):
    def to_python(self, value: Any) -> str:
        """Counts a line break as one character, as the browser does."""
        return storable(super().to_python(value) or "").replace("\r\n", "\n")


class WordsForm(forms.Form):
    prefix = "words"  # or the comment on tone would be read as the filter

    name = Lines(label=gettext_lazy("Title"), max_length=NAME_LENGTH, required=False)

    def __init__(self, saved: SavedReport, data: QueryDict | None) -> None:
        super().__init__(data, initial={"name": saved.name, **saved.comments}, label_suffix="")
        for part, label in PARTS.items():
            longest, rows = (LONGEST_SUMMARY, 7) if part == "summary" else (LONGEST_COMMENT, 2)
            widget = forms.Textarea({"rows": rows, "lang": "vi"})
            self.fields[part] = Lines(
                label=label, max_length=longest, required=False, widget=widget
            )


@feature.page("reports/new/", "new_report")
@feature.page("reports/<int:report_id>/edit/", "edit_report")
@never_cache
@login_required
def edit_report(request: HttpRequest, report_id: int | None = None) -> HttpResponseBase:
    saved = _from_the_address(request) if report_id is None else own_report(request, report_id)
    form, problem = WordsForm(saved, request.POST or None), None
    typed = request.POST or {"from": saved.first_day.isoformat(), "to": saved.last_day.isoformat()}
    if form.is_valid():
        try:
            saved = _save(request, saved, ReportParameters.read(request.POST), form.cleaned_data)
        except InputError as error:
            problem = error
        else:
            messages.success(request, _("The report is saved."))
            return redirect("saved_report", saved.id)
    subject, searched, rivals = saved.query, saved.searched, saved.rivals
    if form.is_bound:
        subject, searched = request.POST.get("q", ""), request.POST.get("in", "")
        rivals = request.POST.getlist("rival")
    context = {
        **typed_fields(ReportParameters.model_construct(q=subject, fields=searched, rival=rivals)),
        "saved": saved,
        "form": form,
        "typed": typed,
        "problem": problem,
        "filters": _filters(saved.scope) if saved.filters else [],
    }
    return render(request, "report/edit.html", context, status=400 if form.is_bound else 200)


def _filters(scope: Scope) -> list[Line]:
    """Gives the lines of what is counted in which the filters make a difference."""
    unfiltered = Provenance(Scope(scope.start, scope.end)).lines()
    return [line for line in Provenance(scope).lines() if line not in unfiltered]


def _from_the_address(request: HttpRequest) -> SavedReport:
    asked = ReportParameters.read(request.GET)
    saved = SavedReport(owner=signed_in(request), query=asked.q, searched=asked.fields)
    saved.rivals, saved.excluded, saved.scope = asked.rival, asked.excluded, asked.scope
    return saved


def _save(
    request: HttpRequest, saved: SavedReport, asked: ReportParameters, words: dict[str, str]
) -> SavedReport:
    first, last = asked.scope.first_day, asked.scope.last_day
    subject = asked.search.query.text
    if saved.query not in (subject, asked.q):
        subject, saved.excluded = kept_together(subject), []
    saved.query, saved.searched = subject, asked.fields
    saved.rivals = [rival.query.text for rival in asked.rivals]
    saved.scope = saved.scope.over(first, last)
    if "unfiltered" in request.POST:
        saved.scope = Scope.of_days(first, last)
    saved.name = " ".join(words["name"].split())
    saved.comments = {part: words[part] for part in PARTS if words[part]}
    if saved.id:
        # Not the link or the mail, which may have been stopped meanwhile.
        saved.save(update_fields=CONTENTS)
        return saved
    contents = attrgetter(*CONTENTS)
    with one_at_a_time(saved.owner):
        kept = list(saved.owner.reports.all())
        if twins := [one for one in kept if contents(one) == contents(saved)]:
            return twins[0]  # as after a double click
        if len(kept) >= MOST_SAVED:
            problem = _("You can keep %(most)d reports. Delete one first.")
            raise InputError(problem % {"most": MOST_SAVED})
        saved.save()
    return saved
