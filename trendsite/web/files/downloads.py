"""Sends files as responses."""

import threading
from collections.abc import Iterator
from typing import cast

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from trendsite.web.files.folders import write_zip
from trendsite.web.files.formats import Chunks, Table, Writer, write_csv, write_jsonl
from trendsite.web.files.workbook import write_xlsx
from trendsite.web.limits import BusyError

WRITERS: dict[str, Writer] = {
    "csv": write_csv,
    "xlsx": write_xlsx,
    "jsonl": write_jsonl,
    "zip": write_zip,
}
CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "pptx": "application/vnd.openxmlformats-officedocument.presentationml.presentation",
    "jsonl": "application/jsonl; charset=utf-8",
    "zip": "application/zip",
    "graphml": "application/graphml+xml",
}
# Each holds one of the server's threads for as long as it runs, and pages need the others.
EXPORTS_AT_ONCE = 4

_turns = threading.BoundedSemaphore(EXPORTS_AT_ONCE)


def cited(table: Table, kind: str) -> Chunks:
    """Writes the file with its notes: in a column, a workbook's sheet, or a file of the zip."""
    return WRITERS[kind](table.with_about_column() if kind in ("csv", "jsonl") else table)


def in_turn(chunks: Chunks) -> Chunks:
    if not _turns.acquire(blocking=False):
        raise BusyError(_("Several exports are already running. Try again in a minute."))
    try:
        yield from chunks
    finally:
        _turns.release()


def attachment(chunks: Chunks, name: str, kind: str) -> StreamingHttpResponse:
    started = _started(chunks)
    next(started)
    disposition = cast(str, content_disposition_header(True, f"{name}.{kind}"))
    headers = {"Content-Disposition": disposition, "Cache-Control": "private, no-store"}
    return StreamingHttpResponse(started, content_type=CONTENT_TYPES[kind], headers=headers)


def _started(chunks: Chunks) -> Iterator[bytes]:
    """Makes the first chunk in its first step, so that a refusal precedes the status line."""
    first = next(chunks, b"")
    yield b""
    yield first
    yield from chunks
