"""Excel workbooks: every visible sheet that has a header."""

import re
import zipfile
from collections.abc import Iterator
from itertools import chain, islice
from typing import IO

from django.utils.translation import gettext as _
from lxml import etree
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from crawler.importers import sheets, tables
from crawler.importers.problems import BadRow, Refused
from crawler.importers.reading import Reading, Record
from crawler.importers.streams import File

# Unlike the other formats, a sheet is held whole, and as a full grid up to its farthest cell.
MAX_UNPACKED_MB = 500
MAX_CELLS = 30_000_000
CELL = re.compile(rb'c [^<>]*?r="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)>')


def is_workbook(zipped: zipfile.ZipFile) -> bool:
    return "xl/workbook.xml" in zipped.namelist()


def records(
    file: File, stream: IO[bytes], zipped: zipfile.ZipFile, reading: Reading
) -> Iterator[Record | BadRow]:
    if _is_too_large(zipped):
        reason = _("a workbook may hold %(size)d MB unpacked and %(cells)d cells. Save it as CSV")
        raise Refused(file.name, reason % {"size": MAX_UNPACKED_MB, "cells": MAX_CELLS})
    stream.seek(0)
    found = False
    headless: list[tables.Cells] = []
    try:
        book = CalamineWorkbook.from_filelike(stream)
        for about in book.sheets_metadata:
            name = f"{file.name}[{about.name}]"
            if about.typ != SheetTypeEnum.WorkSheet:
                continue
            if about.visible != SheetVisibleEnum.Visible:
                reading.passed_over[name] = _("the sheet is hidden")
                continue
            rows = enumerate(sheets.rows_of(book, zipped, about.name), 1)
            head = list(islice(rows, tables.HEADER_ROWS))
            scores = [tables.header_score(cells, reading) for _number, cells in head]
            if any(scores):
                found = True
                number, header = head[scores.index(max(scores))]
                yield from tables.records(name, header, chain(head[number:], rows), reading)
            elif head:
                headless += [cells for _number, cells in head]
                reading.passed_over[name] = _("the sheet names no column of text")
    except (CalamineError, etree.XMLSyntaxError) as error:
        raise Refused(file.name, _("the file is damaged or cut short")) from error
    if not found:
        raise tables.no_header(file.name, headless, reading)


def _is_too_large(zipped: zipfile.ZipFile) -> bool:
    if sum(member.file_size for member in zipped.infolist()) > MAX_UNPACKED_MB << 20:
        return True
    parts = (name for name in zipped.namelist() if name.startswith("xl/worksheets/"))
    return any(_grid_size(zipped, name) > MAX_CELLS for name in parts)


def _grid_size(zipped: zipfile.ZipFile, name: str) -> int:
    width = height = 0
    with zipped.open(name) as sheet:
        chunk = b""
        while more := sheet.read(1 << 20):
            chunk = chunk[-200:] + more
            cells = CELL.findall(chunk)
            width = max([width, *map(sheets.column_number, {column for column, _row in cells})])
            height = max([height, *(int(row) for _column, row in cells)])
    return width * height
