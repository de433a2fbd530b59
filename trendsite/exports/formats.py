"""Rows of plain values in, a file out. No cell can become a formula."""

import codecs
import csv
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from typing import IO, Any

Row = Mapping[str, Any]
Writer = Callable[[IO[bytes], Sequence[str], Iterable[Row]], None]

LIST_SEPARATOR = "; "
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
XLSX_ROWS = 1_048_576
XLSX_CELL_CHARACTERS = 32_767


class TooLargeError(ValueError):
    """The format cannot hold the data whole."""


def write_jsonl(output: IO[bytes], columns: Sequence[str], rows: Iterable[Row]) -> None:
    for row in rows:
        line = json.dumps({name: row[name] for name in columns}, ensure_ascii=False, default=_flat)
        output.write(line.encode() + b"\n")


def write_csv(output: IO[bytes], columns: Sequence[str], rows: Iterable[Row]) -> None:
    # Excel takes a file for UTF-8 only when it begins with a byte order mark.
    writer = csv.writer(codecs.getwriter("utf-8-sig")(output))
    writer.writerow(map(_defused, columns))
    writer.writerows([_defused(_flat(row[name])) for name in columns] for row in rows)


def write_xlsx(output: IO[bytes], columns: Sequence[str], rows: Iterable[Row]) -> None:
    from xlsxwriter import Workbook

    with Workbook(output, {"constant_memory": True, "use_zip64": True}) as book:
        sheet = book.add_worksheet()
        for column, name in enumerate(columns):
            sheet.write_string(0, column, name)
        sheet.freeze_panes(1, 0)
        for line, row in enumerate(rows, start=1):
            if line == XLSX_ROWS:
                raise TooLargeError(f"A sheet holds {XLSX_ROWS:,} rows. Use csv or jsonl.")
            for column, name in enumerate(columns):
                value = _flat(row[name])
                if not isinstance(value, str):
                    sheet.write(line, column, value)
                elif len(value) <= XLSX_CELL_CHARACTERS:
                    sheet.write_string(line, column, value)
                else:
                    raise TooLargeError(
                        f"The {name} in row {line + 1} is longer than the "
                        f"{XLSX_CELL_CHARACTERS:,} characters that a cell holds. Use csv or jsonl."
                    )


WRITERS: dict[str, Writer] = {"jsonl": write_jsonl, "csv": write_csv, "xlsx": write_xlsx}


def _flat(value: Any) -> Any:
    if isinstance(value, date):
        return value.isoformat()
    return LIST_SEPARATOR.join(value) if isinstance(value, list | tuple) else value


def _defused(value: Any) -> Any:
    return f"'{value}" if isinstance(value, str) and value.startswith(FORMULA_STARTS) else value
