"""An import in sentences, the same for the command and the upload page."""

from collections import Counter
from collections.abc import Iterable

from django.utils.translation import gettext as _

from crawler.importers.columns import LABELS
from crawler.importers.loading import Loader
from crawler.importers.problems import Advice, Remedy, advised
from crawler.importers.reading import Reading

MOST_NAMED = 30


def columns_used(reading: Reading) -> str:
    columns = reading.columns.values()
    used = [
        f"{label} ← {_listed(names)}"
        for field, label in LABELS.items()
        if (names := [column.name for column in columns if field in column.fields])
    ]
    return _("Columns: %(columns)s.") % {"columns": "; ".join(used)} if used else ""


def not_read(reading: Reading, advice: Advice) -> list[str]:
    """What the files hold and the reading left out or had to assume."""
    notes = []
    if lost := [column.name for column in reading.columns.values() if column.is_lost]:
        sentence = _("Columns not used: %(columns)s") % {"columns": _listed(lost)}
        notes.append(advised(sentence, Remedy.COLUMN, advice))
    if reading.passed_over:
        named = (f"{name} ({reason})" for name, reason in reading.passed_over.items())
        notes.append(_("Not read: %(names)s") % {"names": _listed(named)})
    if reading.doubtful_date and not reading.month_first:
        sentence = _("No date shows which comes first, so %(date)s is read as day, then month")
        notes.append(
            advised(sentence % {"date": reading.doubtful_date}, Remedy.MONTH_FIRST, advice)
        )
    return [note + "." for note in notes]


def counts(loader: Loader) -> str:
    figures = loader.tally.stored._asdict() | {"bad": loader.bad}
    if loader.dry_run:
        sentence = _(
            "Nothing is stored yet. It would be: %(added)d added, %(updated)d updated, "
            "%(unchanged)d unchanged, %(bad)d skipped."
        )
    else:
        sentence = _(
            "%(added)d added, %(updated)d updated, %(unchanged)d unchanged, %(bad)d skipped."
        )
    return sentence % figures


def details(loader: Loader, advice: Advice) -> list[str]:
    tally, labels = loader.tally, loader.labels
    kept = _("Rows that differ from the stored article, whose fields are kept: %(value)s")
    unknown = (
        _("Sections to map onto categories in the admin: %(value)s")
        if labels.are_too_many
        else _("New categories: %(value)s")
    )
    notes = [
        (_("Empty fields filled: %(value)s"), _by_field(tally.filled)),
        (_("Stored fields replaced: %(value)s"), _by_field(tally.replaced)),
        (advised(kept, Remedy.REPLACE, advice), tally.withheld),
        (_("Rows without a date, kept but left out of timelines: %(value)s"), loader.undated),
        (_("Rows without a title: %(value)s"), loader.untitled),
        (
            _("Rows that share a listing page's address, kept without it: %(value)s"),
            loader.listings.dropped,
        ),
        (
            _("Rows with “?” for Vietnamese letters, which never replace stored text: %(value)s"),
            loader.damaged,
        ),
        (_("New sources, paused: %(value)s"), _listed(map(str, loader.sources.created.values()))),
        (unknown, _listed(labels.unknown.values())),
    ]
    return [sentence % {"value": value} + "." for sentence, value in notes if value]


def _by_field(articles: Counter[str]) -> str:
    return ", ".join(
        f"{label} ({articles[name]})" for name, label in LABELS.items() if articles[name]
    )


def _listed(names: Iterable[str]) -> str:
    every = list(names)
    rest = f", … (+{len(every) - MOST_NAMED})" if every[MOST_NAMED:] else ""
    return ", ".join(every[:MOST_NAMED]) + rest
