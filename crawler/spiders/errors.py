"""Why a page was not fetched."""

from datetime import datetime


class PageError(Exception):
    """This page failed. Others may work, and so may this one later."""


class Gone(PageError):
    """The site says that there is no such page."""


class Refused(PageError):
    """The site, or a guard, will not let us have it."""


class Disallowed(Refused):
    """By robots.txt, so no request was made."""


class Halt(Exception):
    """Nothing more may be asked of the site in this run."""

    def __init__(self, reason: str, *, refused: bool, until: datetime | None = None) -> None:
        super().__init__(reason)
        self.refused = refused
        self.until = until
