"""Chooses the reader for a file, a folder or a zip archive."""

import codecs
import re
import zipfile
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from django.utils.translation import gettext as _

from crawler.importers import date_order, delimited, json_files, streams, text_files, workbooks
from crawler.importers.rows import BadRow, Record, Refused, Row, to_row
from crawler.importers.streams import File

TABLE_SUFFIXES = (".csv", ".tsv")
JSON_SUFFIXES = (".json", *json_files.LINES_SUFFIXES)
DATA_SUFFIXES = (".xlsx", *JSON_SUFFIXES, *TABLE_SUFFIXES)
NOT_DATA = re.compile(r"\.|~\$|__macosx$|(readme|licen[cs]e)(\.txt)?$", re.IGNORECASE)
ZIP_MARK = b"PK\x03\x04"
OLD_EXCEL_MARK = b"\xd0\xcf\x11\xe0"
HEAD = 1 << 16


class Options(NamedTuple):
    encoding: str
    month_first: bool


def read(
    source: str | Path | File, encoding: str = "utf-8", *, month_first: bool = False
) -> Iterator[Row | BadRow]:
    """Every row of a file or folder, in order."""
    options = Options(_codec(encoding), month_first)

    def records() -> Iterator[Record | BadRow]:
        if isinstance(source, File):
            return _records(source, options)
        if (path := Path(source)).is_dir():
            return _collection(str(path), path.resolve().name, _walk(path, ()), options)
        return _records(File.at(path), options)

    for record in date_order.checked(records, month_first):
        yield record if isinstance(record, BadRow) else to_row(record, month_first)


def unpacks_past(file: File, limit: int) -> bool:
    """Whether a gzip file or zip archive holds more than `limit` bytes."""
    with streams.binary(file) as stream:
        if stream.seek(limit) == limit and stream.read(1):
            return True
        stream.seek(0)
        if not streams.starts_with(stream, ZIP_MARK):
            return False
        return sum(member.file_size for member in streams.archive(stream).infolist()) > limit


def _codec(encoding: str) -> str:
    try:
        b" ".decode(encoding, "ignore")
    except (LookupError, ValueError) as error:
        raise Refused(encoding, _("there is no such encoding")) from error
    return codecs.lookup(encoding).name


def _records(file: File, options: Options, *, nested: bool = False) -> Iterator[Record | BadRow]:
    with streams.binary(file) as stream:
        if streams.starts_with(stream, OLD_EXCEL_MARK):
            reason = _("this is an old or password-protected Office file. Save it as xlsx or CSV")
            raise Refused(file.name, reason)
        with streams.text(file, stream, options.encoding) as text:
            if streams.starts_with(stream, ZIP_MARK):
                archive = streams.archive(stream)
                if workbooks.is_workbook(archive):
                    yield from workbooks.records(file, stream, archive)
                elif nested:
                    raise Refused(file.name, _("an archive inside another is not read"))
                else:
                    above = Path(file.name).stem
                    yield from _collection(file.name, above, _members(file, archive), options)
                return
            head = text.read(HEAD)
            text.seek(0)
            if head.count("\0") > len(head) // 5:  # UTF-16 that has no byte order mark
                raise streams.wrong_encoding(file, options.encoding)
            if not head.strip():
                raise Refused(file.name, _("the file is empty"))
            is_json = file.suffix in JSON_SUFFIXES or (
                head.lstrip()[0] in "[{" and file.suffix not in TABLE_SUFFIXES
            )
            yield from (json_files if is_json else delimited).records(file, text, head)


def _collection(
    name: str, above: str, files: Iterable[tuple[tuple[str, ...], File]], options: Options
) -> Iterator[Record | BadRow]:
    """A folder's files, each with the folders that lead to it. One bad file spoils no other."""
    found = False
    for folders, file in files:
        try:
            if file.suffix == ".txt":
                found = True
                yield text_files.record(file, folders, above, options.encoding)
            elif file.suffix in DATA_SUFFIXES:
                found = True
                yield from _records(file, options, nested=True)
        except Refused as refusal:
            yield BadRow(refusal.place, refusal.reason)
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


def _members(file: File, archive: zipfile.ZipFile) -> Iterator[tuple[tuple[str, ...], File]]:
    for member in sorted(archive.infolist(), key=lambda member: member.filename):
        parts = member.filename.replace("\\", "/").removeprefix("./").split("/")
        if member.is_dir() or any(map(NOT_DATA.match, parts)):
            continue
        if member.flag_bits & 1 or member.compress_type not in (0, zipfile.ZIP_DEFLATED):
            reason = _("the archive has a password or an unusual compression. Unpack it first")
            raise Refused(file.name, reason)
        name = f"{file.name}/{member.filename}"
        yield tuple(parts[:-1]), File(name, partial(archive.open, member))
