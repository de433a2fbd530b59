"""Posts Slack's JSON through the crawler's guarded client."""

import asyncio
import html
from typing import Any
from urllib.parse import quote, urljoin

from django.utils.translation import gettext_noop as _

from common.guards import Blocked
from common.problems import Problem
from trendsite.web.wording import excerpt

TIMEOUT_SECONDS = 10
MOST_REDIRECTS = 3
LONGEST_TEXT = 400  # escaping can make it five times as long, and Slack takes 3,000 characters

Payload = dict[str, Any]


class Refused(Exception):
    """Says that the receiver did not take the message, and may later."""


def payload(kicker: str, title: str, lead: str, links: list[tuple[str, str]]) -> Payload:
    """Builds the message. Outside text goes only where no markup is read."""
    anchors = " · ".join(
        f"<{_escaped(quote(address, safe=':/?#=&%+,;@'))}|{_text(label)}>"
        for label, address in links
    )
    return {
        "text": f"{_text(kicker)}: {_text(title)}\n{links[0][1]}",
        "mrkdwn": False,
        "unfurl_links": False,
        "blocks": [
            {"type": "context", "elements": [_plain(kicker)]},
            *({"type": "section", "text": _plain(text)} for text in (title, lead) if text),
            {"type": "section", "text": {"type": "mrkdwn", "text": anchors, "verbatim": True}},
        ],
    }


def post(address: str, message: Payload, headers: dict[str, str]) -> None:
    """Sends the message. Raises Blocked if trying again would be of no use."""
    asyncio.run(_post(address, message, headers))


async def _post(address: str, message: Payload, headers: dict[str, str]) -> None:
    from common.client import Client  # aiohttp is slow to import

    client = Client(TIMEOUT_SECONDS)
    try:
        for _hop in range(MOST_REDIRECTS + 1):
            reply = await client.post(address, headers, message)
            if 200 <= reply.status < 300:
                return
            if reply.status >= 400:
                raise Refused(Problem(_refusal(reply.status), status=reply.status))
            onward = {name.lower(): value for name, value in reply.headers}.get(b"location")
            # After any other redirect the message may have been taken, and must not go twice.
            if reply.status not in (307, 308) or not onward:
                moved = _("The webhook has moved (code %(status)s). Give its final address.")
                raise Blocked(Problem(moved, status=reply.status))
            address = urljoin(address, onward.decode("latin-1"))
        raise Blocked(Problem(_("The webhook redirects too often.")))
    finally:
        await client.close()


def _refusal(status: int) -> str:
    if status in (401, 403, 404, 410):
        return _(
            "The webhook does not accept this address (code %(status)s). Check that it is current."
        )
    if status == 429 or status >= 500:
        return _("The webhook is busy or out of order (code %(status)s).")
    return _("The webhook refused the message (code %(status)s). It must take Slack's format.")


def _plain(text: str) -> dict[str, Any]:
    return {"type": "plain_text", "text": _text(text), "emoji": False}


def _text(text: str) -> str:
    # Some receivers of Slack's format would call everyone for a bare "@channel".
    return _escaped(excerpt(text, LONGEST_TEXT)).replace("@", "@\N{ZERO WIDTH SPACE}")


def _escaped(text: str) -> str:
    return html.escape(text, quote=False)
