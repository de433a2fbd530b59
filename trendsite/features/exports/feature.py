"""Declares the downloads of every feature's data sets. Their parameters are `Export`."""

from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext_lazy as _

from trendsite.web import parameters
from trendsite.web.feature import Feature
from trendsite.web.files import downloads
from trendsite.web.files.datasets import Dataset, Export

feature = Feature(_("Export"))


def download(request: HttpRequest, dataset: Dataset, asked: Export) -> HttpResponseBase:
    """Streams a data set as a file. Raises InputError or BusyError."""
    kind = parameters.choice(request.GET, "format", dataset.formats)
    asked.bodies = request.user.is_staff
    dates = f"-{asked.scope.first_day}-{asked.scope.last_day}" if asked.is_dated else ""
    chunks = downloads.cited(dataset.table(asked), kind)
    return downloads.attachment(downloads.in_turn(chunks), dataset.name + dates, kind)
