"""Small files in each format, and their rows."""

import csv
import io
import json
import zipfile

from xlsxwriter import Workbook

from crawler.importers import Reading, Row, read
from crawler.importers.streams import File


def table(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def workbook(*sheets, finish=lambda sheet: None):
    """The cells begin in column B. `finish` is given the last sheet."""
    content = io.BytesIO()
    with Workbook(content, {"default_date_format": "dd/mm/yyyy hh:mm"}) as book:
        for rows in sheets:
            sheet = book.add_worksheet()
            for number, row in rows.items() if isinstance(rows, dict) else enumerate(rows):
                sheet.write_row(number, 1, row)
        finish(sheet)
    return content.getvalue()


def archive(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as opened:
        for name, text in files.items():
            opened.writestr(name, text)
    return content.getvalue()


def rows_of(name, content, *args, reading=None, **options):
    content = content.encode() if isinstance(content, str) else content
    return list(read(File(name, lambda: io.BytesIO(content)), reading or Reading(*args, **options)))


def fields_of(**item):
    [row] = rows_of("a.jsonl", json.dumps({"title": "Mưa"} | item))
    return row.fields if isinstance(row, Row) else row.reason
