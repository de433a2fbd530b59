"""What CSV files and spreadsheets share: finding the header, and the rows under it."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from django.utils.translation import gettext as _

from crawler.importers import times
from crawler.importers.cells import link_in, plain, unless_blank
from crawler.importers.columns import TEXT_FIELDS, positions_of
from crawler.importers.problems import BadRow, Refused, Remedy
from crawler.importers.reading import Header, Reading, Record

HEADER_ROWS = 30  # the header may come after title rows, but within these
FOOTER_ROWS = 12
FOOTER_CELLS = 4
TOTAL = re.compile(r"(?:(?:grand )?total|tổng(?: cộng| số)?|cộng)?\W*\d*(?: (?:tin|bài))*", re.I)
SIGNATURE = re.compile(
    r"(?:[^,]{2,30}, )?ngày[\d .…]+tháng[\d .…]+năm[\d .…]*|[^,]{2,30}, ngày [\d/.-]{6,10}"
    r"|\((?:đã )?ký\b[^()]*\)|ghi chú:.*"
    r"|(?:người (?:lập|tổng hợp|báo cáo|duyệt|kiểm tra|thực hiện)(?: biểu| bảng| báo cáo)?"
    r"|(?:[kt][tm]\. ?)?(?:phó )?(?:giám đốc|trưởng (?:phòng|ban)|chánh văn phòng|tổng biên tập)"
    r"|thủ trưởng(?: đơn vị)?|nơi nhận|(?:prepared|approved|checked) by|signature)(?::?\n.*|:)?"
    r"|(?:người (?:lập|tổng hợp)|nơi nhận|prepared by): .{1,60}",
    re.IGNORECASE | re.DOTALL,
)

Cells = Sequence[object]
Rows = Iterable[tuple[int, Cells] | BadRow]


def header_score(cells: Cells, reading: Reading) -> int:
    """How many fields the row names; 0 if none of them holds text."""
    fields = positions_of(_names(cells), reading.chosen)
    return 0 if TEXT_FIELDS.isdisjoint(fields) else len(fields)


def no_header(name: str, rows: Sequence[Cells], reading: Reading) -> Refused:
    """The refusal of a table with no header. It offers the names in the fullest row as columns."""
    widths = [sum(bool(plain(cell)) for cell in cells) for cells in rows]
    names = _names(rows[widths.index(max(widths))]) if any(widths) else ()
    reading.note_columns(names)
    reason = _(
        "none of the first %(rows)d rows names a column of text, such as title, body, text, "
        "tiêu đề or nội dung"
    )
    return Refused(name, reason % {"rows": HEADER_ROWS}, Remedy.COLUMN if names else None)


def records(name: str, header: Cells, rows: Rows, reading: Reading) -> Iterator[Record | BadRow]:
    names, written = _names(header), tuple(map(plain, header))
    reading.note_columns(names)
    text_columns = list(map(names.index, reading.text_columns(names)))
    footer: list[Record | BadRow] = []  # from a signature on, unless more articles follow
    for row in rows:
        if isinstance(row, BadRow):
            found: Record | BadRow = row
        else:
            number, cells = row
            texts = (*map(plain, cells), *[""] * (len(names) - len(cells)))
            filled = list(filter(unless_blank, texts))
            # A header may be repeated on each page, or merged over two rows.
            if not filled or all(texts[n] == written[n] for n in text_columns):
                continue
            found = _record(f"{name}:{number}", names, cells, texts, reading)
            if not footer and len(filled) <= FOOTER_CELLS and _is_signature(filled):
                footer.append(found)
                continue
        if footer and len(footer) < FOOTER_ROWS and not _is_dated_or_linked(found):
            footer.append(found)
            continue
        yield from (*map(_signature, footer[:1]), *footer[1:], found)
        footer.clear()
    yield from map(_signature, footer)


def _names(header: Cells) -> Header:
    """The columns' names. One with no name, or with another's, is called by its number."""
    names: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        name = " ".join(unicodedata.normalize("NFC", plain(cell)[:100]).split())
        while not name or name in names:
            name = f"{name} #{number}".strip()
        names[name] = None
    return tuple(names)


def _record(
    place: str, names: Header, cells: Cells, texts: tuple[str, ...], reading: Reading
) -> Record | BadRow:
    if any(texts[len(names) :]) or (len(cells) == 1 and len(names) > 2):
        reason = _("it has %(found)d cells, and the header has %(expected)d")
        return BadRow(place, reason % {"found": len(cells), "expected": len(names)})
    if next(filter(None, texts))[0].isalpha() and all(map(TOTAL.fullmatch, texts)):
        return BadRow(place, _("it is a total, not an article"))
    return reading.record(place, names, [*cells, *texts[len(cells) :]])


def _is_signature(filled: list[str]) -> bool:
    return all(SIGNATURE.fullmatch(unicodedata.normalize("NFC", text[:200])) for text in filled)


def _is_dated_or_linked(found: Record | BadRow) -> bool:
    if isinstance(found, BadRow) or not any(map(found.cells.get, TEXT_FIELDS)):
        return False
    day, url = found.cells.get("published"), found.cells.get("url")
    is_dated = times.is_date(day) and not _is_signature([plain(day)])
    return is_dated or "/" in (link_in(url) or plain(url))


def _signature(found: Record | BadRow) -> BadRow:
    return BadRow(found.place, _("it is a signature under the table, not an article"))
