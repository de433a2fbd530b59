"""Takes articles and findings away as files, under the reader's filters."""

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from analytics.store import table
from trendsite.features.exports.datasets import DATASETS, Dataset, Request, read_request
from trendsite.web import links, parameters
from trendsite.web.files import downloads
from trendsite.web.parameters import InputError
from trendsite.web.search_form import FIELDS, typed_queries
from trendsite.web.selection import SELECTION_PARAMETERS

FORMAT_NAMES = {"csv": "CSV", "xlsx": "Excel", "jsonl": "JSON Lines", "zip": _("Folders (zip)")}
DESCRIPTIONS = {
    "articles": (_("Articles"), _("One row for each article, with its keywords and story.")),
    "trends": (_("Trends"), _("What was rising on each day, as it was known that day.")),
    "keywords": (_("Keywords by day"), _("The top keywords of each day and category.")),
    "bursts": (_("Bursts"), _("The bursts of every keyword, or of your search, heaviest first.")),
    "raw_articles": (_("Article texts"), _("A text file for each article, by day and category.")),
    "segmented_articles": (
        _("Article texts, split into words"),
        _("The same, a sentence a line, with words written as thành_phố."),
    ),
    "article_keywords": (_("Keywords per article"), _("One row for each article and keyword.")),
    "category_keywords": (
        _("Keywords per category"),
        _("The top keywords of each category over the whole period."),
    ),
    "topics": (_("Topics"), _("The tree of topics of each week.")),
    "themes": (_("Themes"), _("Each theme’s share of each week’s news.")),
}


def export_page(request: HttpRequest) -> HttpResponseBase:
    if request.GET.get("download"):
        return download(request, parameters.choice(request.GET, "download", list(DATASETS)))
    asked = read_request(request.GET, request.user.is_staff)
    everything = table.load(asked.scope)
    context = {
        "scope": asked.scope,
        "asked": asked,
        "typed": typed_queries(request.GET) or [""],
        "fields": FIELDS,
        "count": len(asked.selection.among(everything)),
        "total": len(everything),
        "everything": links.changed(request, **dict.fromkeys(SELECTION_PARAMETERS)),
        "datasets": [
            (*DESCRIPTIONS.get(name, (name, "")), dataset.columns, _offers(request, dataset, asked))
            for name, dataset in DATASETS.items()
        ],
    }
    return render(request, "export.html", context)


def download(request: HttpRequest, name: str) -> HttpResponseBase:
    """Raises InputError and BusyError."""
    dataset = DATASETS[name]
    kind = parameters.choice(request.GET, "format", dataset.formats)
    asked = read_request(request.GET, request.user.is_staff)
    dates = "" if asked.any_date else f"-{asked.scope.first_day}-{asked.scope.last_day}"
    chunks = downloads.cited(dataset.table(asked), kind)
    return downloads.attachment(downloads.in_turn(chunks), name + dates, kind)


def _offers(request: HttpRequest, dataset: Dataset, asked: Request) -> list[tuple[object, str]]:
    try:
        dataset.check(asked.selection)
    except InputError:
        return []
    return [
        (FORMAT_NAMES[kind], links.changed(request, download=dataset.name, format=kind))
        for kind in dataset.formats
    ]
