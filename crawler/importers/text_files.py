"""One article in a text file: Day/Category/Article.txt, or Category/Article.txt."""

import re
from collections.abc import Sequence

from crawler.importers import streams
from crawler.importers.reading import Record
from crawler.importers.streams import MAX_ROW, File

MAX_HEADLINE = 250
DAY_FOLDER = re.compile(r"(?<![^/])(?:\d{1,4}[-_./ ]\d\d?[-_./ ]\d{1,4}|\d{8})(?![^/])")


def record(file: File, folders: Sequence[str], above: str, encoding: str) -> Record:
    """Reads one text file. `folders` lead to it from the folder `above`, which may be a day."""
    with streams.binary(file) as stream, streams.text(file, stream, encoding) as opened:
        content = opened.read(MAX_ROW).strip()
    if "\0" in content:
        raise streams.wrong_encoding(file, encoding)
    title, *rest = content.splitlines() or [""]
    if len(title) > MAX_HEADLINE:
        title, rest = "", [title, *rest]
    path = "/".join(folders)
    days = DAY_FOLDER.findall(path) or DAY_FOLDER.findall(above)
    categories = [name for name in DAY_FOLDER.sub("", path).split("/") if name]
    cells = {
        "title": title,
        "body": "\n".join(rest),
        "published": re.sub("[_ ]", "-", days[-1]) if days else "",
        "section": categories[-1] if categories else "",
    }
    return Record(file.name, cells, {})
