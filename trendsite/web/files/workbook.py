"""Writes a table as an Excel workbook, built on disk so that memory does not grow with it."""

import tempfile
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from crawler.importers.columns import BODY_PARTS
from trendsite.web.files.formats import Chunks, Table, TooLargeError, flat

SHEET_ROWS = 1_048_576
PART_CHARACTERS = 30_000  # a cell holds 32,767, of which an emoji takes two
CHUNK_BYTES = 1 << 18
WIDE_COLUMNS = {"title", "headline", "description", "body", "text", "url", "keywords", "tags"}


def write_xlsx(table: Table) -> Chunks:
    from xlsxwriter import Workbook

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "export.xlsx"
        options = {"constant_memory": True, "tmpdir": folder, "default_date_format": "yyyy-mm-dd"}
        with Workbook(path, {**options, "use_zip64": True}) as book:
            _fill(book, table)
            if table.about:
                about = book.add_worksheet("About")
                about.set_column(0, 0, 110, book.add_format({"text_wrap": True}))
                for line, statement in enumerate(table.about):
                    write_row(about, line, [statement])
        with path.open("rb") as file:
            yield from iter(lambda: file.read(CHUNK_BYTES), b"")


def _fill(book: Any, table: Table) -> None:
    """Writes the rows, going on in another sheet when full, and a long body in more columns."""
    body = table.columns.index("body") if "body" in table.columns else None
    columns = [*table.columns, *(BODY_PARTS if body is not None else ())]
    sheet, line = _new_sheet(book, columns), 1
    for row in table.rows:
        if line == SHEET_ROWS:
            sheet, line = _new_sheet(book, columns), 1
        write_row(sheet, line, row if body is None else _with_body_in_parts(row, body))
        line += 1


def _new_sheet(book: Any, columns: Sequence[str]) -> Any:
    count = len(book.worksheets())
    sheet = book.add_worksheet(f"Data {count + 1}" if count else "Data")
    for place, name in enumerate(columns):
        sheet.set_column(place, place, 50 if name in WIDE_COLUMNS else max(14, len(name) + 2))
    sheet.set_row(0, None, book.add_format({"bold": True}))
    sheet.freeze_panes(1, 0)
    write_row(sheet, 0, columns)
    return sheet


def _with_body_in_parts(row: Sequence[Any], place: int) -> list[Any]:
    body = row[place]
    first, *more = (
        body[start : start + PART_CHARACTERS] for start in range(0, len(body) or 1, PART_CHARACTERS)
    )
    return [*row[:place], first, *row[place + 1 :], *more]


def write_row(sheet: Any, line: int, row: Sequence[Any]) -> None:
    """Writes text as text, so that none becomes a formula."""
    for place, value in enumerate(row):
        # A moment stays text: Excel has no time zones, and takes midnight for a bare date.
        cell = value if type(value) is date else flat(value)
        if isinstance(cell, str):
            _write_text(sheet, line, place, cell)
        elif cell is not None:
            sheet.write(line, place, cell)


def _write_text(sheet: Any, line: int, place: int, text: str) -> None:
    if text.startswith("<r>"):
        # XlsxWriter copies such a string into the sheet as markup, in which a formula could hide.
        failure = sheet.write_rich_string(line, place, "<", "r", text[2:])
    else:
        failure = text and sheet.write_string(line, place, text)
    if failure:
        raise TooLargeError(
            _("A cell in row %(row)d is longer than Excel allows. Choose CSV or JSON Lines.")
            % {"row": line + 1}
        )
