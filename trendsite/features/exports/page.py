"""Offers articles and findings as files, under the reader's filters."""

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from analytics.store import table
from trendsite.features.exports.feature import download, feature
from trendsite.web import links, parameters
from trendsite.web.feature import datasets
from trendsite.web.files.datasets import Dataset, Export
from trendsite.web.parameters import InputError
from trendsite.web.search_form import FIELDS
from trendsite.web.selection import SELECTION_PARAMETERS

FORMAT_NAMES = {"csv": "CSV", "xlsx": "Excel", "jsonl": "JSON Lines", "zip": _("Folders (zip)")}


@feature.page("export/", "export")
def export_page(request: HttpRequest) -> HttpResponseBase:
    asked = Export.read(request.GET)
    if request.GET.get("download"):
        name = parameters.choice(request.GET, "download", list(datasets()))
        return download(request, datasets()[name], asked)
    everything = table.load(asked.scope)
    context = {
        "scope": asked.scope,
        "asked": asked,
        "typed": asked.q or [""],
        "fields": FIELDS,
        "count": len(asked.among(everything)),
        "total": len(everything),
        "everything": links.changed(request, **dict.fromkeys(SELECTION_PARAMETERS)),
        "datasets": [(one, _offers(request, one, asked)) for one in datasets().values()],
    }
    return render(request, "export.html", context)


def _offers(request: HttpRequest, dataset: Dataset, asked: Export) -> list[tuple[object, str]]:
    try:
        dataset.check(asked)
    except InputError:
        return []
    return [
        (FORMAT_NAMES[kind], links.changed(request, download=dataset.name, format=kind))
        for kind in dataset.formats
    ]
