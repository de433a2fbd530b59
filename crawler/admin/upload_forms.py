"""The controls of the upload page, and the words in which its messages name them."""

import json
from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from crawler.importers import Reading
from crawler.importers.columns import LABELS
from crawler.importers.problems import Advice, Remedy
from crawler.importers.reading import Column

# The import runs while the browser waits. Anything larger is for `import_articles`.
MAX_MB = 50
MAX_UNPACKED_MB = 250
# A select's value is a column's name after this mark, so the mark alone means no column.
CHOSEN = "="

CONTROLS: Advice = {
    Remedy.ENCODING: _("Save it as UTF-8, or choose its “Encoding”"),
    Remedy.MONTH_FIRST: _("Tick “Dates are month first” if they are"),
    Remedy.DAY_FIRST: _("Untick “Dates are month first”"),
    Remedy.COLUMN: _("Choose each field's column under “Columns”"),
    Remedy.REPLACE: _("Tick “Replace stored fields” to overwrite them"),
}


def size_limit() -> str:
    return gettext(
        "an upload may be %(size)d MB, or %(unpacked)d MB once unpacked. Use the command "
        "import_articles, which has no such limit"
    ) % {"size": MAX_MB, "unpacked": MAX_UNPACKED_MB}


class FileForm(forms.Form):
    file = forms.FileField(label=_("File"))

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        limit = {"data-most-bytes": str(MAX_MB << 20), "data-refusal": capfirst(size_limit())}
        self.fields["file"].widget.attrs |= limit


class ChoicesForm(forms.Form):
    encoding = forms.ChoiceField(
        label=_("Encoding"),
        required=False,
        choices=[
            ("utf-8", _("UTF-8 (usual)")),
            ("cp1258", _("Windows-1258 (Vietnamese)")),
            ("cp1252", _("Windows-1252 (Western)")),
            ("utf-16-le", "UTF-16"),
        ],
    )
    month_first = forms.BooleanField(
        label=_("Dates are month first (03/04/2025 is the 4th of March)"), required=False
    )
    replace = forms.BooleanField(
        label=_("Replace stored fields (otherwise only empty ones are filled)"), required=False
    )

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        for field, label in LABELS.items():
            self.fields[field] = forms.CharField(label=label, required=False, widget=forms.Select)

    def reading(self) -> Reading:
        given = self.cleaned_data
        chosen = {field: given[field].removeprefix(CHOSEN) for field in LABELS if given[field]}
        return Reading(
            given["encoding"] or "utf-8", month_first=given["month_first"], chosen=chosen
        )

    def summary(self) -> str:
        """The choices as one text, by which an import checks that they were the previewed ones."""
        return json.dumps(self.cleaned_data | {"encoding": self.reading().encoding})

    def offer(self, columns: Iterable[Column]) -> list[tuple[forms.BoundField, str]]:
        """Fills each field's select with the file's columns. Returns each with an example."""
        columns = list(columns)
        names = [(CHOSEN + column.name, column.name) for column in columns]
        shown = []
        for field in LABELS:
            used = [column for column in columns if field in column.fields]
            found = ", ".join(column.name for column in used[:3]) or gettext("not found")
            automatic = gettext("Automatic") + ("" if self.cleaned_data[field] else f": {found}")
            choices = [("", automatic), (CHOSEN, gettext("No column")), *names]
            self.fields[field].widget.choices = choices
            shown.append((self[field], used[0].example if used else ""))
        return shown
