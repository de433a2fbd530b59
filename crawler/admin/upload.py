"""Importing a file from the browser: upload it, see what it would do, then import it."""

from functools import partial
from typing import Any, NamedTuple

from django.contrib import messages
from django.contrib.admin import ModelAdmin
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from common.text import storable
from crawler.admin import upload_forms
from crawler.admin.parts import admin_page
from crawler.admin.pending import Pending
from crawler.admin.upload_forms import CONTROLS, ChoicesForm, FileForm
from crawler.importers import BadRow, Reading, Refused, read, report
from crawler.importers.columns import LABELS
from crawler.importers.files import unpacks_past
from crawler.importers.loading import Loader
from crawler.importers.streams import File
from crawler.importers.tally import differences
from crawler.store import Edit

SHOWN_BAD_ROWS = 200
SHOWN_LENGTH = 120


class Result(NamedTuple):
    bad_rows: list[BadRow]  # the first ones
    refusal: str


def urls(owner: ModelAdmin) -> list[URLPattern]:
    view = owner.admin_site.admin_view(partial(upload, owner))
    return [path("upload/", view, name="crawler_article_upload")]


def upload(owner: ModelAdmin, request: HttpRequest) -> HttpResponse:
    if not request.user.has_perm("crawler.add_article"):
        raise PermissionDenied
    page = partial(admin_page, owner, request, title=_("Import articles"))
    pending: Pending | None = None
    form = FileForm()
    if "ticket" in request.POST:
        if not (pending := Pending.of_ticket(request.POST["ticket"])):
            return _gone(request)
    elif request.method == "POST" and (form := FileForm(request.POST, request.FILES)).is_valid():
        try:
            pending = _keep(form.cleaned_data["file"])
        except Refused as refusal:
            form.add_error("file", f"{refusal}.")
    choices = ChoicesForm(request.POST)
    if not pending or not choices.is_valid():
        limits = {"max_mb": upload_forms.MAX_MB, "max_unpacked_mb": upload_forms.MAX_UNPACKED_MB}
        return page("crawler/upload", form=form, **limits)
    if "import" in request.POST:
        if request.POST.get("previewed") == choices.summary():
            return _import(request, pending, choices)
        messages.warning(request, _("The choices changed. Check this preview, then import."))
    return page("crawler/upload_preview", **_preview(pending, choices))


def _keep(uploaded: UploadedFile) -> Pending:
    too_large = Refused(str(uploaded.name), upload_forms.size_limit())
    if (uploaded.size or 0) > upload_forms.MAX_MB << 20:
        raise too_large
    pending = Pending.keep(uploaded)
    try:
        if unpacks_past(pending.file, upload_forms.MAX_UNPACKED_MB << 20):
            raise too_large
    except Refused:
        pending.path.unlink()
        raise
    return pending


def _preview(pending: Pending, choices: ChoicesForm) -> dict[str, Any]:
    reading = choices.reading()
    loader = Loader(replace=choices.cleaned_data["replace"], dry_run=True)
    result = _load(pending.file, reading, loader)
    tally = loader.tally
    notes = [*report.not_read(reading, CONTROLS), *report.details(loader, CONTROLS)]
    return {
        "pending": pending,
        "choices": choices,
        "columns": choices.offer(reading.columns.values()) if reading.columns else [],
        "lost": [column for column in reading.columns.values() if column.is_lost],
        "refusal": result.refusal,
        "counts": report.counts(loader) if tally.rows or not result.refusal else "",
        "notes": list(map(storable, notes)),
        "can_import": bool(tally.stored.added or tally.stored.updated),
        "added": tally.first_added,
        "edited": _compared(tally.first_edits),
        "withheld": _compared(tally.first_withheld),
        "bad_rows": [(bad.place, storable(bad.explained(CONTROLS))) for bad in result.bad_rows],
        "unshown": loader.bad - len(result.bad_rows),
    }


def _import(request: HttpRequest, pending: Pending, choices: ChoicesForm) -> HttpResponse:
    who = request.user.get_username()
    loader = Loader(pending.name, who, replace=choices.cleaned_data["replace"])
    with pending.taken() as file:
        if not file:
            return _gone(request)
        result = _load(file, choices.reading(), loader)
    loader.finish()
    if result.refusal:
        messages.error(request, result.refusal)
    level = messages.WARNING if loader.bad else messages.SUCCESS
    messages.add_message(request, level, report.counts(loader))
    return _to_imports(request)


def _gone(request: HttpRequest) -> HttpResponse:
    text = _("That upload is already imported, or is over a day old and must be sent again.")
    messages.warning(request, text)
    return _to_imports(request)


def _to_imports(request: HttpRequest) -> HttpResponse:
    sees_them = request.user.has_perm("crawler.view_import")
    return redirect("admin:crawler_import_changelist" if sees_them else request.path)


def _load(file: File, reading: Reading, loader: Loader) -> Result:
    bad_rows = []
    try:
        for bad in loader.load(read(file, reading)):
            if loader.bad <= SHOWN_BAD_ROWS:
                bad_rows.append(bad)
    except Refused as refusal:
        problem = refusal.problem
        return Result(bad_rows, storable(f"{problem.place}: {problem.explained(CONTROLS)}."))
    return Result(bad_rows, "")


def _compared(edits: list[Edit]) -> list[tuple[str, object, object, object]]:
    """A line for each field that differs: the article, the field, and its two values."""

    def shown(values: dict[str, Any], field: str) -> object:
        if field in ("published", "time"):
            return values["published"] if values["time_known"] else values["day"] or ""
        value = "; ".join(values[field]) if field == "tags" else values[field]
        return Truncator(value).chars(SHOWN_LENGTH)

    return [
        (edit.old["title"], LABELS[field], shown(edit.old, field), shown(edit.new, field))
        for edit in edits
        for field, _is_replaced in differences(edit)
    ]
