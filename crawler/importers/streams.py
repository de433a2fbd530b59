"""A file, on disk or in a zip archive, as bytes or text."""

import codecs
import gzip
import io
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, NamedTuple, cast

from django.utils.translation import gettext as _

from crawler.importers.problems import Refused, Remedy

MAX_ROW = 5_000_000  # characters in one line, row or JSON object
DAMAGE = (
    EOFError,
    zlib.error,
    gzip.BadGzipFile,
    zipfile.BadZipFile,
    NotImplementedError,
    UnicodeError,
)
GZIP_MARK = b"\x1f\x8b"
CODE_FENCE = "```"  # around what was copied from a chat


class File(NamedTuple):
    name: str  # as messages show it
    open: Callable[[], IO[bytes]]

    @classmethod
    def at(cls, path: Path, name: str = "") -> "File":
        return cls(name or str(path), lambda: path.open("rb"))

    @property
    def suffix(self) -> str:
        return "." + self.name.lower().removesuffix(".gz").rpartition(".")[2]


@contextmanager
def binary(file: File) -> Iterator[IO[bytes]]:
    """Opens a file as bytes, gunzipped if need be. Any failure to read raises `Refused`."""
    try:
        with ExitStack() as stack:
            stream = stack.enter_context(file.open())
            if starts_with(stream, GZIP_MARK):
                stream = cast(IO[bytes], stack.enter_context(gzip.GzipFile(fileobj=stream)))
            yield stream
    except DAMAGE as error:
        raise Refused(file.name, _("the file is damaged or cut short")) from error
    except OSError as error:
        raise Refused(file.name, error.strerror or str(error)) from error


@contextmanager
def text(file: File, stream: IO[bytes], encoding: str) -> Iterator[IO[str]]:
    if starts_with(stream, codecs.BOM_UTF16_LE) or starts_with(stream, codecs.BOM_UTF16_BE):
        encoding = encoding if encoding == "utf-32" else "utf-16"  # Excel's "Unicode text"
    try:
        yield io.TextIOWrapper(stream, "utf-8-sig" if encoding == "utf-8" else encoding, newline="")
    except UnicodeError as error:
        raise wrong_encoding(file, encoding) from error


def open_zip(stream: IO[bytes]) -> zipfile.ZipFile:
    opened = zipfile.ZipFile(stream, metadata_encoding="utf-8")
    # Damage that `zipfile` accepts here, and stumbles over later.
    if any(member.header_offset < 0 or not member.filename for member in opened.infolist()):
        raise zipfile.BadZipFile
    return opened


def wrong_encoding(file: File, encoding: str) -> Refused:
    reason = _("the text is not in %(encoding)s") % {"encoding": encoding.upper()}
    return Refused(file.name, reason, Remedy.ENCODING)


def starts_with(stream: IO[bytes], mark: bytes) -> bool:
    start = stream.read(len(mark))
    stream.seek(0)
    return start == mark


def lines(stream: IO[str]) -> Iterator[str | None]:
    """Yields the lines, and None for one past the limit, which is never held whole."""
    while line := stream.readline(MAX_ROW):
        if len(line) < MAX_ROW:
            yield line
            continue
        while line and not line.endswith(("\n", "\r")):
            line = stream.readline(MAX_ROW)
        yield None


def too_long() -> str:
    return _("it is longer than %(limit)d characters") % {"limit": MAX_ROW}
