"""An uploaded file, kept from its preview until it is imported."""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.core import signing
from django.core.files.uploadedfile import UploadedFile

from crawler.importers.streams import File

KEPT_SECONDS = 24 * 3600


class Pending(NamedTuple):
    token: str
    name: str

    @classmethod
    def keep(cls, uploaded: UploadedFile) -> "Pending":
        _folder().mkdir(mode=0o700, exist_ok=True)
        remove_abandoned()  # the workers may be on another machine
        pending = cls(secrets.token_hex(16), str(uploaded.name))
        with pending.path.open("wb") as output:
            output.writelines(uploaded.chunks())
        return pending

    @classmethod
    def of_ticket(cls, ticket: str) -> "Pending | None":
        """The upload that a ticket names, or None once it is imported or has waited too long."""
        try:
            pending = cls(*signing.loads(ticket, salt=__name__, max_age=KEPT_SECONDS))
        except signing.BadSignature:
            return None
        return pending if pending.path.exists() else None

    @property
    def ticket(self) -> str:
        return signing.dumps(self, salt=__name__)

    @property
    def path(self) -> Path:
        return _folder() / self.token

    @property
    def file(self) -> File:
        return File.at(self.path, self.name)

    @contextmanager
    def taken(self) -> Iterator[File | None]:
        """Gives the file to one request only, so that a double click imports it once."""
        own = self.path.with_suffix(f".{secrets.token_hex(4)}")
        with suppress(FileNotFoundError):
            self.path.rename(own)
        try:
            yield File.at(own, self.name) if own.exists() else None
        finally:
            own.unlink(missing_ok=True)


def remove_abandoned() -> None:
    """Deletes the uploads that nobody has imported within a day."""
    for path in _folder().glob("*"):
        with suppress(FileNotFoundError):
            if path.stat().st_mtime < time.time() - KEPT_SECONDS:
                path.unlink()


def _folder() -> Path:
    return settings.DATA_DIR / "uploads"
