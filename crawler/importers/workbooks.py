"""Excel workbooks: every visible sheet that has a header."""

import re
import zipfile
from collections.abc import Iterator
from itertools import chain, islice
from typing import IO

from django.utils.translation import gettext as _
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from crawler.importers import tables
from crawler.importers.rows import BadRow, Record, Refused
from crawler.importers.streams import File

# Unlike the other formats, a sheet is held whole, and as a full grid up to its farthest cell.
MAX_UNPACKED_MB = 500
MAX_CELLS = 30_000_000
CELL = re.compile(rb'c [^<>]*?r="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)>')


def is_workbook(archive: zipfile.ZipFile) -> bool:
    return "xl/workbook.xml" in archive.namelist()


def records(file: File, stream: IO[bytes], archive: zipfile.ZipFile) -> Iterator[Record | BadRow]:
    if _is_too_large(archive):
        reason = _("a workbook may hold %(size)d MB unpacked and %(cells)d cells. Save it as CSV")
        raise Refused(file.name, reason % {"size": MAX_UNPACKED_MB, "cells": MAX_CELLS})
    stream.seek(0)
    found = False
    try:
        book = CalamineWorkbook.from_filelike(stream)
        for about in book.sheets_metadata:
            if about.typ != SheetTypeEnum.WorkSheet or about.visible != SheetVisibleEnum.Visible:
                continue
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
            rows = enumerate(sheet.iter_rows() if sheet.height else [], 1)
            head = list(islice(rows, tables.HEADER_ROWS))
            number, header = max(head, key=lambda row: tables.header_score(row[1]), default=(0, []))
            if tables.header_score(header):
                found = True
                name = f"{file.name}[{about.name}]"
                yield from tables.records(name, header, chain(head[number:], rows))
    except CalamineError as error:
        raise Refused(file.name, _("the file is damaged or cut short")) from error
    if not found:
        raise tables.no_header(file.name)


def _is_too_large(archive: zipfile.ZipFile) -> bool:
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_MB << 20:
        return True
    sheets = (name for name in archive.namelist() if name.startswith("xl/worksheets/"))
    return any(_grid_size(archive, name) > MAX_CELLS for name in sheets)


def _grid_size(archive: zipfile.ZipFile, name: str) -> int:
    width = height = 0
    with archive.open(name) as sheet:
        chunk = b""
        while more := sheet.read(1 << 20):
            chunk = chunk[-200:] + more
            cells = CELL.findall(chunk)
            width = max([width, *map(_column_number, {column for column, _row in cells})])
            height = max([height, *(int(row) for _column, row in cells)])
    return width * height


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters[::-1]))
