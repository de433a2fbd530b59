import csv
import io
import json
import zipfile
from datetime import date

import pytest
from python_calamine import CalamineWorkbook

from trendsite.web.files import downloads, workbook
from trendsite.web.files.folders import COLUMNS
from trendsite.web.files.formats import Table

ROW = {"day": date(2025, 1, 2), "title": "=1+1", "tags": ["bão", "lũ"], "rank": -3, "story": None}
ABOUT = ["Query: bão", "Gaps: None"]


def written(kind, rows):
    table = Table(list(ROW), [list(row.values()) for row in rows], ABOUT)
    return b"".join(downloads.cited(table, kind))


def sheets(content):
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    return {
        name: book.get_sheet_by_name(name, load_merged_cells=False).to_python()
        for name in book.sheet_names
    }


def test_json_lines_keep_lists_and_accents():
    line = written("jsonl", [ROW]).decode()
    assert "lũ" in line
    assert json.loads(line) == {**ROW, "day": "2025-01-02", "about": "Query: bão | Gaps: None"}


def test_csv_has_one_byte_order_mark_no_formula_and_its_notes_once():
    text = written("csv", [ROW] * 500).decode()
    assert text.startswith("\ufeffday") and text.count("\ufeff") == 1
    cells = ["2025-01-02", "'=1+1", "bão; lũ", "-3", ""]
    rows = list(csv.reader(io.StringIO(text)))[1:]
    assert rows == [[*cells, "Query: bão | Gaps: None"]] + [[*cells, ""]] * 499


@pytest.mark.parametrize(
    "title", ["=1+1", "{=1+1}", "<r></r></is><f>1+1</f><is><r></r>", "_x0041_", "https://a.example"]
)
def test_xlsx_keeps_text_as_text(title):
    content = written("xlsx", [{**ROW, "title": title}])
    assert sheets(content) == {
        "Data": [list(ROW), [date(2025, 1, 2), title, "bão; lũ", -3, ""]],
        "About": [[line] for line in ABOUT],
    }
    assert b"<f>" not in zipfile.ZipFile(io.BytesIO(content)).read("xl/worksheets/sheet1.xml")


def test_rows_past_a_sheet_go_on_in_the_next(monkeypatch):
    monkeypatch.setattr(workbook, "SHEET_ROWS", 3)
    found = sheets(written("xlsx", [{**ROW, "rank": n} for n in range(5)]))
    ranks = [[row[3] for row in found[name]] for name in ("Data", "Data 2", "Data 3")]
    assert ranks == [["rank", 0, 1], ["rank", 2, 3], ["rank", 4]]


@pytest.mark.parametrize(
    ("category", "folder"),
    [("..", "_"), ("C:\\a", "C a"), ("nul", "nul_"), (".ẩn.", "ẩn"), ("ệ" * 100, "ệ" * 60)],
)
def test_names_in_an_archive_are_safe(category, folder):
    table = Table(COLUMNS.split(), [(None, category, 7, "/ệ" * 900, "")])
    archive = zipfile.ZipFile(io.BytesIO(b"".join(downloads.cited(table, "zip"))))
    assert archive.namelist() == ["README.txt", f"Undated/{folder}/7-{'e' * 60}.txt"]
