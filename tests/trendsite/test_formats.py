import csv
import io
import json
from datetime import date

import pytest
from python_calamine import CalamineWorkbook

from trendsite.exports import formats

ROW = {"day": date(2025, 1, 2), "title": "=1+1", "tags": ["bão", "lũ"], "rank": -3, "story": None}


def written(writer, rows):
    output = io.BytesIO()
    writer(output, list(ROW), rows)
    return output.getvalue()


def test_json_lines_keep_lists_and_accents():
    line = written(formats.write_jsonl, [ROW]).decode()
    assert "bão" in line
    assert json.loads(line) == {**ROW, "day": "2025-01-02"}


def test_csv_has_one_byte_order_mark_and_no_formula():
    text = written(formats.write_csv, [ROW, ROW]).decode()
    assert text.startswith("\ufeffday")
    assert (
        list(csv.reader(io.StringIO(text)))[1:]
        == [["2025-01-02", "'=1+1", "bão; lũ", "-3", ""]] * 2
    )


def test_xlsx_keeps_a_formula_as_text():
    book = CalamineWorkbook.from_filelike(io.BytesIO(written(formats.write_xlsx, [ROW])))
    assert book.get_sheet_by_index(0).to_python()[1] == ["2025-01-02", "=1+1", "bão; lũ", -3, ""]


def test_xlsx_refuses_to_cut_a_long_cell():
    with pytest.raises(formats.TooLargeError, match="title in row 2"):
        written(formats.write_xlsx, [{**ROW, "title": "a" * 40_000}])
