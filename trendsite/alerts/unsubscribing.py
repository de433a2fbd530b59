"""Lets a reader stop one kind of mail from the mail itself, without signing in (RFC 8058)."""

from collections.abc import Callable
from typing import NamedTuple

from django.conf import settings
from django.core.signing import BadSignature, Signer
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from trendsite.alerts import monthly
from trendsite.models import Delivery, Subscription, Watch
from trendsite.web.links import link

FIELD, ONE_CLICK = "List-Unsubscribe", "One-Click"


class Mailing(NamedTuple):
    question: str | Promise
    stop: Callable[[int], object]  # takes the id in the address; twice does no harm


def _stop_watch(watch_id: int) -> None:
    Watch.objects.filter(id=watch_id).update(by_mail=False)
    Delivery.objects.filter(watch=watch_id, channel=Delivery.Channel.MAIL, sent=None).delete()


def _stop_briefings(user_id: int) -> None:
    Subscription.objects.filter(owner=user_id).delete()
    Delivery.objects.filter(owner=user_id, sent=None).exclude(briefing="").delete()


MAILINGS = {
    "watch": Mailing(
        _("Stop this watch's mail? Its alerts will still appear on the site."), _stop_watch
    ),
    "briefing": Mailing(_("Stop the briefings by mail?"), _stop_briefings),
    "report": Mailing(_("Stop mailing this report every month?"), monthly.stop),
}


def token(mailing: str, id: int) -> str:
    return _signer().sign(f"{mailing}-{id}")


def address(mailing: str, id: int) -> str:
    return settings.SITE_URL + link("unsubscribe", None, token(mailing, id))


def read(token: str) -> tuple[Mailing, int] | None:
    """Gives what a token stops, or None unless this site made it."""
    try:
        mailing, _dash, id = _signer().unsign(token).partition("-")
    except BadSignature:
        return None
    return MAILINGS[mailing], int(id)


def headers(address: str) -> dict[str, str]:
    """Makes a mail's headers. The RFC allows the one click only over HTTPS."""
    one_click = {f"{FIELD}-Post": f"{FIELD}={ONE_CLICK}"} if address.startswith("https:") else {}
    return {FIELD: f"<{address}>", **one_click}


def _signer() -> Signer:
    return Signer(salt="unsubscribe", sep=".")
