import gzip
import io
import json
import tracemalloc
import unicodedata
from datetime import date, datetime, time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from common.clock import VIETNAM
from crawler.importers import BadRow, Reading, Refused, Row, json_files, read, streams, workbooks
from crawler.importers.loading import Loader
from crawler.importers.streams import File
from crawler.outlets.fields import ArticleFields
from tests.crawler.importers.samples import archive, fields_of, rows_of, table, workbook

MIDNIGHT = datetime(2025, 3, 4, tzinfo=VIETNAM)
MORNING = MIDNIGHT.replace(hour=6, minute=30)
ITEMS = [
    {"title": "Mưa, lũ", "published": "04/03/2025", "body": 'Nước dâng.\n"Ngập"; sâu.', "story": 7},
    {"title": "Nắng", "published": "", "body": "Trời đẹp.", "story": 8},
]
EXPECTED = [
    ArticleFields(title="Mưa, lũ", body=ITEMS[0]["body"], published=MIDNIGHT, time_known=False),
    ArticleFields(title="Nắng", body="Trời đẹp.", time_known=False),
]
CELLS = [list(item.values()) for item in ITEMS]
HEADER = [" TIÊU ĐỀ", "Ngày đăng (dd/mm/yyyy)", "noi_dung", "Story"]
LINES = "".join(json.dumps(item, ensure_ascii=False) + "\n" for item in ITEMS)


FILES = {
    "lines.jsonl": "\ufeff" + LINES.replace("\n", "\r\n\r\n"),
    "lines.json": LINES,
    "lines.jsonl.gz": gzip.compress(LINES.encode()),
    "list.json": json.dumps(ITEMS, indent=1),
    "wrapped.json": json.dumps({"title": "Bản tin", "articles": ITEMS, "count": 2}),
    "wrapped-in-vietnamese.json": json.dumps({"nhãn": ["a"], "bài viết": ITEMS}),
    "one-after-another.jsonl": "\n".join(json.dumps(item, indent=1) for item in ITEMS),
    "commas.csv": "\ufeff" + table([HEADER, *CELLS]),
    "titled.csv": table([["[Nội dung]"], [], HEADER, CELLS[0], [""] * 4, HEADER, CELLS[1]], ";"),
    "tabs.txt": table([HEADER, *CELLS], "\t"),
    "unicode-text.txt": table([HEADER, *CELLS], "\t").encode("utf-16"),
    "big-endian.csv": ("\ufeff" + table([HEADER, *CELLS])).encode("utf-16-be"),
    "fenced.csv": f"```csv\n{table([HEADER, *CELLS])}```\n",
    "fenced.json": f"```json\n// tin\n{json.dumps(ITEMS, indent=1)}\n```\n",
    "fenced.jsonl": f"```json\n{LINES}```\n",
    "glued.jsonl": LINES.replace("\n", ""),
    "pages.jsonl": "".join(json.dumps({"total": 2, "articles": [item]}) + "\n" for item in ITEMS),
    "keyed.json": json.dumps({"a": ITEMS[0], "b": ITEMS[1]}),
    "keyed-and-wrapped.json": json.dumps({"count": 2, "data": {"1": ITEMS[0], "2": ITEMS[1]}}),
    "deep.json": json.dumps({"feed": {"title": "Báo"}, "response": {"n": 2, "docs": ITEMS}}),
    "elastic.json": json.dumps({"hits": {"hits": [{"_source": item} for item in ITEMS]}}),
    "columns.json": json.dumps({n: {"0": ITEMS[0][n], "1": ITEMS[1][n]} for n in ITEMS[0]}),
    "lists.json": json.dumps({name: [item[name] for item in ITEMS] for name in ITEMS[0]}),
    "split.json": json.dumps({"columns": HEADER, "index": [0, 1], "data": CELLS}),
    "rows.json": json.dumps([HEADER, *CELLS]),
    "bars.csv.gz": gzip.compress(table([HEADER, *CELLS], "|").encode()),
    "sheets.xlsx": workbook([["Ghi chú"]], [], [["Bản tin"], [], HEADER, CELLS[0], [], CELLS[1]]),
    "packed.zip": archive({"tin/a.jsonl": LINES, "__MACOSX/tin/._a.jsonl": "x"}),
}


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_rows_in_order(name):
    rows = rows_of(name, FILES[name])
    assert [row.fields for row in rows] == EXPECTED
    assert [row.extra for row in rows] == [{"story": "7"}, {"story": "8"}]


def test_a_lone_column_keeps_its_commas_and_quotations():
    rows = rows_of("a.csv", 'text\nMưa, lũ\n"Bão" tan\n"Nắng, gió"\n')
    assert [row.fields.body for row in rows] == ["Mưa, lũ", '"Bão" tan', "Nắng, gió"]


def test_bad_rows_are_reported_by_line_and_spoil_no_other():
    text = (
        'title,date,body\nA,,"hai\ndòng"\nB,hôm qua,\n"C,,\nD,,\nE,,,thừa\n,1/1/2025,\n'
        "F,1/1/2205,\nG,12/25/2024,\nH,,\nTổng cộng,,8\n"
    )
    rows = rows_of("a.csv", text)
    assert [row.fields.title for row in rows if isinstance(row, Row)] == ["A", "D", "H"]
    assert [str(row) for row in rows if isinstance(row, BadRow)] == [
        "a.csv:4: “hôm qua” is not a date",
        "a.csv:5: its quotation marks do not pair up",
        "a.csv:7: it has 4 cells, and the header has 3",
        "a.csv:8: it has no title, lead or body",
        "a.csv:9: the date “1/1/2205” is in the future or before 1980",
        "a.csv:10: the date “12/25/2024” has day and month swapped. "
        "Use --month-first if the month comes first",
        "a.csv:12: it is a total, not an article",
    ]


def test_places_in_json_and_in_sheets():
    lines = '{"title": \n\n5\n{"title": "A"}\n'
    assert [row.place for row in rows_of("a.jsonl", lines)] == [
        "a.jsonl:1",
        "a.jsonl:3",
        "a.jsonl:4",
    ]
    rows = rows_of("a.json", '[\n{"title":\n"A"},\nnull]')
    assert [row.place for row in rows] == ["a.json:2", "a.json:4"]
    [row] = rows_of("a.xlsx", workbook({2: ["title"], 5: ["A"]}))
    assert row.place == "a.xlsx[Sheet1]:6"


@pytest.mark.parametrize(
    "cells",
    [
        {"date": 45720.270833333},
        {"date": MORNING.timestamp()},
        {"date": int(MORNING.timestamp() * 1000)},
        {"Ngày": "4/3/2025", "Giờ": "6h30"},
        {"Thời gian": "06:30 04/03/2025"},
        {"date": int(MORNING.timestamp() * 10**9)},
        {"date": {"$date": "2025-03-03T23:30:00.000Z"}},
        {"date": {"$date": {"$numberLong": "1741044600000"}}},
        {"date": '{"$date": 1741044600000}'},
        {"date": 'ISODate("2025-03-03T23:30:00Z")'},
        {"date": "/Date(1741044600000+0700)/"},
        {"date": {"_seconds": 1741044600, "_nanoseconds": 0}},
        {"date": {"date": "2025-03-04 00:30:00.000000", "timezone": "Europe/Paris"}},
        {"seendate": "20250303T233000Z"},
        {"date": 20250304063000},
        {"webPublicationDate": "2025-03-03T23:30:00.0000000Z"},
        {"pubDate": "2025-03-03 23:30:00", "pubDateTZ": "UTC"},
        {"pubDate": "2025-03-04T06:30:00+07:00", "timezone": "UTC"},
        {"date_gmt": "2025-03-03T23:30:00"},
        {"published": "2025-03-03 23:30:00 +0000"},
        {"published": "03/03/2025, 11:30 PM, +0000 UTC"},
        {"published": "6 giờ 30 sáng 4/3/2025"},
        {"publication": 1741044600},
        {"date": "1/1/2020", "published_at": "2025-03-03T23:30:00Z"},
    ],
)
def test_times(cells):
    assert (fields_of(**cells).published, fields_of(**cells).time_known) == (MORNING, True)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        *[("9h", "09:00"), ("9 giờ", "09:00"), ("9g5", "09:05"), ("9.30", "09:30"), (9, "09:00")],
        *[("2h chiều", "14:00"), ("12h trưa", "12:00"), ("11h30 đêm", "23:30"), ("9 PM", "21:00")],
        *[("12 AM", "00:00"), ("9:15:20 PM", "21:15"), (0.375, "09:00")],
    ],
)
def test_an_hour_as_people_type_it(written, expected):
    fields = fields_of(date="4/3/2025", time=written)
    assert (f"{fields.published:%d %H:%M}", fields.time_known) == (f"04 {expected}", True)


def test_excel_dates():
    cells = [
        ["A", MORNING.replace(tzinfo=None)],
        ["B", date(2025, 3, 4), time(6, 30)],
        ["C", 45720],
    ]
    rows = rows_of("a.xlsx", workbook([["title", "date", "time"], *cells]))
    times = [(row.fields.published, row.fields.time_known) for row in rows]
    assert times == [(MORNING, True), (MORNING, True), (MIDNIGHT, False)]


@pytest.mark.parametrize("doubtful", [1, 1200])
def test_month_first_dates_are_refused_before_any_is_misread(doubtful):
    text = "title,date\n" + "A,3/4/2025\n" * doubtful + "B,3/14/2025\n"
    with pytest.raises(Refused, match=rf"a\.csv:{doubtful + 2}.*Use --month-first"):
        next(read(File("a.csv", lambda: io.BytesIO(text.encode()))))
    rows = rows_of("a.csv", text, month_first=True)
    assert (len(rows), rows[0].fields.published) == (doubtful + 1, MIDNIGHT)


def test_a_placeholder_in_another_column_is_empty():
    rows = rows_of("a.csv", "title,story\nA,7\nB,#N/A\nC,NaN\n")
    assert [row.extra["story"] for row in rows] == ["7", "", ""]


@pytest.mark.parametrize("tags", [["mưa", "lũ"], "mưa; lũ", "mưa,lũ", "['mưa', 'lũ']"])
def test_tags(tags):
    assert fields_of(tags=tags).tags == ("mưa", "lũ")


@pytest.mark.parametrize(
    "written",
    [
        "https://bao.example/the-thao/bong-da.htm",
        "/vn/the-thao/",
        "Trang chủ > Thể thao > Bóng đá",
        "['Thể thao', 'Bóng đá']",
        "['Thể thao' 'Bóng đá']",
        [{"name": "Thể thao"}],
    ],
)
def test_a_category_is_its_top_level(written):
    assert fields_of(category=written).section in ("Thể thao", "The thao")


def test_an_outlets_marks_are_cleaned_as_in_a_crawl():
    fields = fields_of(url="https://bao.vn/mua", lead="(Báo) - Nước dâng.", author="bao.vn")
    assert (fields.description, fields.author) == ("Nước dâng.", "")
    assert fields_of(lead="(Huế, 4.3.2025) - Mưa.").description == "(Huế, 4.3.2025) - Mưa."


def test_what_scrapers_leave_in_fields():
    fields = fields_of(
        title="\x1b[31mT&amp;T <b>R&D</b>\x1b[0m",
        body="<p>Một &lt; hai.</p><p>Ba.</p>",
        author=[{"name": "An"}, "Nhiên"],
        url="bao.example/mua",
        category="NaN",
    )
    assert (fields.title, fields.body) == ("T&T R&D", "Một < hai.\nBa.")
    assert (fields.author, fields.url, fields.section) == (
        "An; Nhiên",
        "https://bao.example/mua",
        "",
    )
    assert fields_of(url="https://bao.example/").url == ""
    assert "not an http" in fields_of(url="javascript:alert(1)")
    assert "longer than 200000" in fields_of(body="a" * 200_001)


@pytest.mark.parametrize("encoding", ["utf-16-le", "cp1258"])
def test_another_encoding_is_read_when_named_and_refused_otherwise(encoding):
    content = "title\nHà Nô\u0323i mưa\n".encode(encoding)
    assert rows_of("a.csv", content, encoding)[0].fields.title == "Hà Nội mưa"
    with pytest.raises(Refused, match=r"a\.csv: the text is not in UTF-8.*--encoding"):
        rows_of("a.csv", content)


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.csv", " \n", "empty"),
        ("a.csv", "x,y\n1,2\n", "names a column of text"),
        ("a.json", '[{"title": "A"},\n{"title": ', "a.json:2: .* not valid JSON"),
        ("a.json", "[" * 100_000, "not valid JSON"),
        ("a.jsonl.gz", FILES["lines.jsonl.gz"][:-9], "cut short"),
        ("a.xlsx", FILES["sheets.xlsx"][:-99], "cut short"),
        ("a.xlsx", workbook({0: ["title"], 1_000_000: [""] * 99 + ["x"]}), "Save it as CSV"),
        ("a.json", '[{"title": "%s"}]' % ("a" * 20_000_000), "one value is over 5000000"),
        ("a.xls", b"\xd0\xcf\x11\xe0", "Save it as xlsx"),
        ("a.zip", archive({"a.pdf": ""}), "holds no text"),
    ],
    ids=range(10),
)
def test_refusals(name, content, reason):
    with pytest.raises(Refused, match=reason):
        rows_of(name, content)


def test_an_unknown_encoding_or_path(tmp_path):
    with pytest.raises(Refused, match="no such encoding"):
        rows_of("a.csv", "title\nA", "base64")
    with pytest.raises(Refused, match=r"missing\.csv: No such file"):
        list(read(tmp_path / "missing.csv"))


def test_a_workbook_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(workbooks, "MAX_UNPACKED_MB", 1)
    with pytest.raises(Refused, match="1 MB unpacked"):
        rows_of("a.xlsx", workbook([["title"], *([f"{n}" + "a" * 30_000] for n in range(40))]))


def test_a_line_past_the_limit_is_skipped(monkeypatch):
    monkeypatch.setattr(streams, "MAX_ROW", 100)
    for name, text in (("a.csv", "title\n%s\nB\n"), ("a.jsonl", '{"title":"%s"}\n{"title":"B"}')):
        bad, good = rows_of(name, text % ("a" * 350))
        assert ("longer than" in bad.reason, good.fields.title) == (True, "B")


def test_folders_of_text_files(tmp_path):
    files = {
        "04-03-2025/Thời sự/1.txt": "\ufeffMưa\r\n\r\nNước dâng.".encode(),
        "2025/03/04/Xe/1.txt": "Mưa\nNước dâng.".encode(),
        unicodedata.normalize("NFD", "Thể thao/1.txt"): "Mưa\nNước dâng.".encode(),
        "Xe/2.txt": "Mưa".encode("cp1258"),
        "Xe/.hidden.txt": b"x",
        "README.txt": b"x",
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    (tmp_path / "Xe/loop").symlink_to(tmp_path)
    for *good, bad in (list(read(tmp_path)), rows_of("a.zip", archive(files))):
        assert {(row.fields.title, row.fields.body) for row in good} == {("Mưa", "Nước dâng.")}
        assert [(row.fields.section, row.fields.published) for row in good] == [
            ("Thời sự", MIDNIGHT),
            ("Xe", MIDNIGHT),
            ("Thể thao", None),
        ]
        assert "Xe/2.txt: the text is not in UTF-8" in str(bad)
    assert next(read(tmp_path / "04-03-2025")).fields.published == MIDNIGHT


@given(st.lists(st.tuples(st.text('ab"\\,:[]{}\n '), st.floats(allow_nan=False))), st.booleans())
def test_streamed_json_agrees_with_json_read_whole(pairs, wrapped):
    items = [{"title": f"a{text}a", "number": number} for text, number in pairs]
    text = json.dumps({"items": items} if wrapped else items, indent=1)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(json_files, "CHUNK", 32)
        records = list(json_files.records(File("a.json", None), io.StringIO(text), text, Reading()))
    assert [record.cells | record.others for record in records] == items


@pytest.mark.parametrize(
    ("name", "start", "row", "end"),
    [
        ("a.jsonl", "", '{"body": "%s"}\n', ""),
        ("a.json", '{"articles": [', '{"body": "%s"},', "]}"),
        ("a.json", "{", '"id%%d": {"body": "%s"},', "}"),
        ("a.csv", "body\n", "%s\n", ""),
    ],
)
def test_a_file_is_never_held_whole(tmp_path, name, start, row, end):
    (tmp_path / name).write_text(
        start + "".join((row % ("a" * 2_000)).replace("%d", str(n)) for n in range(5_000)) + end
    )
    tracemalloc.start()
    count = sum(isinstance(row, Row) for row in read(tmp_path / name))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 5_000
    assert peak < (tmp_path / name).stat().st_size / 3


CELL_TEXT = st.text("aĐ1 ,;|\t\"'\\\n").map(lambda text: f"a{text}a")


@given(st.lists(st.tuples(CELL_TEXT, CELL_TEXT), min_size=1), st.sampled_from([*",;|\t", "xlsx"]))
def test_any_table_reads_back(cells, kind):
    rows = [("title", "body"), *cells]
    found = rows_of("a", workbook(rows) if kind == "xlsx" else table(rows, kind))
    assert [(row.fields.title, row.fields.body) for row in found] == [
        (" ".join(title.split()), body) for title, body in cells
    ]


JSON_VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text()
    | st.sampled_from(
        ["http://[", "<p>\0</p>", "[[", "[1]", "04/03/2025", "99999", "9" * 13, "\ud800"]
    ),
    lambda values: st.lists(values) | st.dictionaries(st.sampled_from(["name", "id"]), values),
    max_leaves=4,
)
FIELDS = [
    "url",
    "title",
    "description",
    "body",
    "author",
    "tags",
    "category",
    "source",
    "published",
    "time",
]


@pytest.mark.django_db
@given(st.dictionaries(st.sampled_from(FIELDS), JSON_VALUES, max_size=4))
def test_any_json_object_is_stored_or_named_as_bad(item):
    loader = Loader()
    bad = list(loader.load(rows_of("a.jsonl", json.dumps({"title": "Mưa"} | item))))
    loader.finish()
    assert len(bad) + sum(loader.tally.stored) == 1


@given(st.sampled_from(sorted(FILES)), st.data())
def test_a_damaged_file_is_read_or_refused(name, data):
    content = bytearray(FILES[name].encode() if isinstance(FILES[name], str) else FILES[name])
    for _ in range(data.draw(st.integers(1, 3))):
        start = data.draw(st.integers(0, len(content)))
        content[start : start + data.draw(st.integers(0, 3))] = data.draw(st.binary(max_size=3))
    try:
        assert {type(row) for row in rows_of(name, bytes(content))} <= {Row, BadRow}
    except Refused as refusal:
        assert name in refusal.problem.place and refusal.problem.reason
