"""Chooses the reader for a file, a folder or a zip archive."""

import re
import zipfile
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from django.utils.translation import gettext as _

from crawler.importers import date_order, delimited, json_files, streams, text_files, workbooks
from crawler.importers.problems import BadRow, Refused
from crawler.importers.reading import Reading, Record
from crawler.importers.rows import Row, to_row
from crawler.importers.streams import File

TABLE_SUFFIXES = (".csv", ".tsv")
JSON_SUFFIXES = (".json", *json_files.LINES_SUFFIXES)
DATA_SUFFIXES = (".xlsx", *JSON_SUFFIXES, *TABLE_SUFFIXES)
NOT_DATA = re.compile(r"\.|~\$|__macosx$|(readme|licen[cs]e)(\.txt)?$", re.IGNORECASE)
ZIP_MARK = b"PK\x03\x04"
OLD_EXCEL_MARK = b"\xd0\xcf\x11\xe0"
HEAD = 1 << 16


def read(source: str | Path | File, reading: Reading | None = None) -> Iterator[Row | BadRow]:
    """Every row of a file or folder, in order."""
    reading = reading or Reading()

    def records() -> Iterator[Record | BadRow]:
        if isinstance(source, File):
            return _records(source, reading)
        if (path := Path(source)).is_dir():
            return _collection(str(path), path.resolve().name, _walk(path, ()), reading)
        return _records(File.at(path), reading)

    for record in date_order.checked(records, reading):
        yield record if isinstance(record, BadRow) else to_row(record, reading.month_first)


def unpacks_past(file: File, limit: int) -> bool:
    """Whether a gzip file or zip archive holds more than `limit` bytes."""
    with streams.binary(file) as stream:
        if stream.seek(limit) == limit and stream.read(1):
            return True
        stream.seek(0)
        if not streams.starts_with(stream, ZIP_MARK):
            return False
        return sum(member.file_size for member in streams.open_zip(stream).infolist()) > limit


def _records(file: File, reading: Reading, *, nested: bool = False) -> Iterator[Record | BadRow]:
    with streams.binary(file) as stream:
        if streams.starts_with(stream, OLD_EXCEL_MARK):
            reason = _("this is an old or password-protected Office file. Save it as xlsx or CSV")
            raise Refused(file.name, reason)
        with streams.text(file, stream, reading.encoding) as text:
            if streams.starts_with(stream, ZIP_MARK):
                zipped = streams.open_zip(stream)
                if workbooks.is_workbook(zipped):
                    yield from workbooks.records(file, stream, zipped, reading)
                elif nested:
                    raise Refused(file.name, _("an archive inside another is not read"))
                else:
                    above = Path(file.name).stem
                    yield from _collection(file.name, above, _members(file, zipped), reading)
                return
            head = text.read(HEAD)
            text.seek(0)
            if head.count("\0") > len(head) // 5:  # UTF-16 that has no byte order mark
                raise streams.wrong_encoding(file, reading.encoding)
            if not head.strip():
                raise Refused(file.name, _("the file is empty"))
            is_json = file.suffix in JSON_SUFFIXES or (
                json_files.begins(head) and file.suffix not in TABLE_SUFFIXES
            )
            yield from (json_files if is_json else delimited).records(file, text, head, reading)


def _collection(
    name: str, above: str, files: Iterable[tuple[tuple[str, ...], File]], reading: Reading
) -> Iterator[Record | BadRow]:
    """Reads the records of a folder's or a zip's files. One bad file spoils no other."""
    found = False
    for folders, file in files:
        try:
            if file.suffix == ".txt":
                found = True
                yield text_files.record(file, folders, above, reading.encoding)
            elif file.suffix in DATA_SUFFIXES:
                found = True
                yield from _records(file, reading, nested=True)
            else:
                reading.passed_over[file.name] = _("files of this kind are not read")
        except Refused as refusal:
            yield refusal.problem
    if not found:
        raise Refused(name, _("it holds no text, JSON, CSV, TSV or xlsx files"))


def _walk(folder: Path, folders: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], File]]:
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise Refused(str(folder), str(error.strerror)) from error
    for path in paths:
        if NOT_DATA.match(path.name):
            continue
        if path.is_file():
            yield folders, File.at(path)
        elif path.is_dir() and path.resolve() not in map(Path.resolve, path.parents):
            yield from _walk(path, (*folders, path.name))


def _members(file: File, zipped: zipfile.ZipFile) -> Iterator[tuple[tuple[str, ...], File]]:
    for member in sorted(zipped.infolist(), key=lambda member: member.filename):
        parts = member.filename.replace("\\", "/").removeprefix("./").split("/")
        if member.is_dir() or any(map(NOT_DATA.match, parts)):
            continue
        if member.flag_bits & 1 or member.compress_type not in (0, zipfile.ZIP_DEFLATED):
            reason = _("the archive has a password or an unusual compression. Unpack it first")
            raise Refused(file.name, reason)
        name = f"{file.name}/{member.filename}"
        yield tuple(parts[:-1]), File(name, partial(zipped.open, member))
