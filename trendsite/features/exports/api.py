"""Lists the data sets, and serves each as a file."""

from django.http import Http404, HttpRequest, HttpResponseBase
from django.utils.translation import gettext_lazy as _

from trendsite.features.exports.feature import download, feature
from trendsite.web.api.shapes import Listed, Shape
from trendsite.web.feature import datasets
from trendsite.web.files.datasets import Export
from trendsite.web.files.downloads import CONTENT_TYPES, WRITERS
from trendsite.web.parameters import parameter


class FileExport(Export):
    format: str = parameter(_("The kind of file."), "", json_schema_extra={"enum": list(WRITERS)})


class Dataset(Shape):
    name: str
    columns: list[str]
    formats: list[str]


@feature.route("/exports", _("The data sets that can be downloaded whole."))
def exports(request: HttpRequest) -> Listed[Dataset]:
    return Listed[Dataset].of(items=list(datasets().values()))


@feature.route(
    "/exports/{dataset}",
    _("A data set as a file, without paging. By default over all dates."),
    responses={200: {"content": {CONTENT_TYPES[kind].split(";")[0]: {} for kind in WRITERS}}},
)
def export(request: HttpRequest, dataset: str, asked: FileExport) -> HttpResponseBase:
    if dataset not in datasets():
        raise Http404(_("The data sets are: %(names)s.") % {"names": ", ".join(datasets())})
    return download(request, datasets()[dataset], asked)
