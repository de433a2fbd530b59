"""Why a page was not fetched."""

from datetime import datetime

from django.utils.translation import gettext_noop as _

from common.problems import problem_of
from crawler.models import SkippedPage

Reason = SkippedPage.Reason
ANSWERED = _("%(url)s answered %(status)s")


class PageError(Exception):
    """This page failed. Others may work, and so may this one later."""

    reason = Reason.FAILED

    @property
    def problem(self) -> str:
        return problem_of(self)


class Gone(PageError):
    """The site says that there is no such page."""

    reason = Reason.GONE


class NotArticle(PageError):
    """Something else stands at the article's address, such as a maintenance notice."""

    reason = Reason.NOT_ARTICLE


class Refused(PageError):
    """The site, or a guard, will not let us have it."""

    reason = Reason.REFUSED


class Disallowed(Refused):
    """robots.txt forbids the page, so no request was made."""

    reason = Reason.DISALLOWED


class Halt(Exception):
    """Nothing more may be asked of the site in this run."""

    def __init__(self, reason: str, *, refused: bool, until: datetime | None = None) -> None:
        super().__init__(reason)
        self.refused = refused
        self.until = until
