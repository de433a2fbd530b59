"""A worksheet's cells as a person sees them: merged cells repeated, and links kept."""

import html
import posixpath
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from lxml import etree
from python_calamine import CalamineWorkbook

from crawler.importers.cells import Linked, link_in, plain

# Calamine gives a formula's value and not its text, which is where HYPERLINK() has the address.
LINK_FORMULA = re.compile(
    rb'c [^<>]*?r="([A-Z]{1,3})(\d{1,9})"[^<>]*>\s*<f[^<>]*>(HYPERLINK[^<]+)<'
)
LONGEST_FORMULA = 10_000
RELATION = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"


class Span(NamedTuple):
    """Some rows of one column."""

    column: int
    last_row: int
    target: str  # of a link; "" for merged cells


def rows_of(book: CalamineWorkbook, zipped: zipfile.ZipFile, name: str) -> Iterator[list[Any]]:
    """Yields a sheet's rows, from its first row and its first column that has a value."""
    sheet = book.get_sheet_by_name(name, load_merged_cells=True, load_hyperlinks=True)
    if not sheet.start:
        return
    ranges = [(cells, "") for cells in sheet.merged_cell_ranges]
    ranges += [(link.range, link.target) for link in sheet.hyperlinks if link.target]
    ranges += [((cell, cell), target) for cell, target in _formula_links(zipped, name)]
    beginning = defaultdict(list)
    for ((row, column), (last_row, _last_column)), target in ranges:
        if 0 <= column - sheet.start[1] < sheet.width:
            beginning[row].append(Span(column - sheet.start[1], last_row, target))

    repeated: dict[int, tuple[int, Any]] = {}  # by column: until which row, and what
    for number, cells in enumerate(sheet.iter_rows()):
        repeated = {column: until for column, until in repeated.items() if until[0] >= number}
        for column, (_last_row, value) in repeated.items():
            cells[column] = value
        spans = beginning.pop(number, [])
        for column, _last_row, target in spans:
            if target and isinstance(cells[column], str):
                cells[column] = Linked.to(target, plain(cells[column]) or target)
        repeated |= {s.column: (s.last_row, cells[s.column]) for s in spans if not s.target}
        yield cells


def column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters[::-1]))


def _formula_links(zipped: zipfile.ZipFile, name: str) -> Iterator[tuple[tuple[int, int], str]]:
    if (part := _part_of(zipped, name)) not in zipped.namelist():
        return
    with zipped.open(part) as sheet:
        chunk = b""
        while more := sheet.read(1 << 20):
            chunk = chunk[-LONGEST_FORMULA:] + more
            for column, row, formula in LINK_FORMULA.findall(chunk) if b"HYPERL" in chunk else []:
                if target := link_in(html.unescape(formula.decode(errors="replace"))):
                    yield (int(row) - 1, column_number(column) - 1), target


def _part_of(zipped: zipfile.ZipFile, name: str) -> str:
    """Where in the zip file the sheet of this name is."""
    parser = etree.XMLParser(resolve_entities=False)
    book, relations = (
        etree.fromstring(zipped.read(part), parser)
        for part in ("xl/workbook.xml", "xl/_rels/workbook.xml.rels")
    )
    ids = {sheet.get("name"): sheet.get(RELATION) for sheet in book.iter("{*}sheet")}
    targets = {relation.get("Id"): relation.get("Target", "") for relation in relations}
    return posixpath.join("/xl", targets.get(ids.get(name), "")).lstrip("/")
