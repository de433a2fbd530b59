"""Writes articles as Day/Category/Article.txt, the layout of the data sets in Võ (2021)."""

import io
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

from django.utils.text import slugify

from trendsite.web.files.formats import Chunks, Table

COLUMNS = "day category id title body"
UNDATED = "Undated"
NAME_LENGTH = 60  # characters, of up to four bytes each, where a name may have 255 bytes
CHUNK_BYTES = 1 << 16
UNSAFE = re.compile(r"[^\w&,()-]+")
RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


def write_zip(table: Table) -> Chunks:
    pipe = _Pipe()
    with zipfile.ZipFile(pipe, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, text in _files(table):
            zipped.writestr(name, text)
            if len(pipe.held) >= CHUNK_BYTES:
                yield pipe.take()
    yield pipe.take()


def write_folder(table: Table, folder: Path) -> None:
    for name, text in _files(table):
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())


def _files(table: Table) -> Iterator[tuple[str, str]]:
    yield "README.txt", "\n".join(table.about) + "\n"
    for day, category, id, title, body in table.rows:
        slug = slugify(title.lower().replace("đ", "d").replace("_", " "))[:NAME_LENGTH]
        name = f"{id}-{slug}".rstrip("-")
        yield f"{day or UNDATED}/{_folder_name(category)}/{name}.txt", f"{title}\n{body}\n"


def _folder_name(category: str) -> str:
    name = UNSAFE.sub(" ", category)[:NAME_LENGTH].strip()
    return f"{name}_" if not name or RESERVED_ON_WINDOWS.fullmatch(name) else name


class _Pipe(io.RawIOBase):
    """Collects written bytes. It cannot seek, so `zipfile` never returns to what was taken."""

    def __init__(self) -> None:
        self.held = bytearray()

    def write(self, data: bytes) -> int:  # type: ignore[override]
        self.held += data
        return len(data)

    def take(self) -> bytes:
        taken, self.held = bytes(self.held), bytearray()
        return taken
