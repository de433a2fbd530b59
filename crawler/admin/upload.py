"""Importing a file from the browser."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django import forms
from django.contrib.admin import ModelAdmin
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from crawler.admin.parts import admin_page
from crawler.importers.files import read, unpacks_past
from crawler.importers.loading import Loader
from crawler.importers.rows import Refused
from crawler.importers.streams import File

# The import runs while the browser waits. Anything larger is for `import_articles`.
MAX_MB = 50
MAX_UNPACKED_MB = 250
SHOWN_BAD_ROWS = 200


class UploadForm(forms.Form):
    file = forms.FileField(label=_("File"))
    encoding = forms.ChoiceField(
        label=_("Encoding"),
        required=False,
        choices=[
            ("utf-8", _("UTF-8 (usual)")),
            ("utf-16", _("UTF-16 (Excel's Unicode text)")),
            ("cp1258", _("Windows-1258 (Vietnamese)")),
            ("cp1252", _("Windows-1252 (Western)")),
        ],
    )
    month_first = forms.BooleanField(
        label=_("Dates are month first (03/04/2025 is the 4th of March)"), required=False
    )

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        limit = {"data-most-bytes": str(MAX_MB << 20), "data-refusal": capfirst(_size_limit())}
        self.fields["file"].widget.attrs |= limit


def urls(owner: ModelAdmin) -> list[URLPattern]:
    view = owner.admin_site.admin_view(partial(upload, owner))
    return [path("upload/", view, name="crawler_article_upload")]


def upload(owner: ModelAdmin, request: HttpRequest) -> HttpResponse:
    if not request.user.has_perm("crawler.add_article"):
        raise PermissionDenied
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    context = {
        "form": form,
        "max_mb": MAX_MB,
        "max_unpacked_mb": MAX_UNPACKED_MB,
    }
    if form.is_valid():
        given = form.cleaned_data
        context |= _import(given["file"], given["encoding"] or "utf-8", given["month_first"])
    return admin_page(owner, request, "crawler/upload", _("Import articles"), **context)


def _import(uploaded: UploadedFile, encoding: str, month_first: bool) -> dict[str, Any]:
    loader, bad_rows, refusal = Loader(), [], None
    with TemporaryDirectory() as folder:
        copy = Path(folder) / "upload"
        file = File.at(copy, str(uploaded.name))
        try:
            if (uploaded.size or 0) > MAX_MB << 20:
                raise Refused(file.name, _size_limit())
            with copy.open("wb") as output:
                output.writelines(uploaded.chunks())
            if unpacks_past(file, MAX_UNPACKED_MB << 20):
                raise Refused(file.name, _size_limit())
            for bad in loader.load(read(file, encoding, month_first=month_first)):
                if loader.bad <= SHOWN_BAD_ROWS:
                    bad_rows.append(bad)
        except Refused as error:
            refusal = error
    return {
        "report": loader.finish() if loader.bad or any(loader.stored) or not refusal else [],
        "refusal": refusal,
        "bad_rows": bad_rows,
        "unshown": loader.bad - len(bad_rows),
    }


def _size_limit() -> str:
    return gettext(
        "an upload may be %(size)d MB, or %(unpacked)d MB once unpacked. Use the command "
        "import_articles, which has no such limit"
    ) % {"size": MAX_MB, "unpacked": MAX_UNPACKED_MB}
