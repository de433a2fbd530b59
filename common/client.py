"""The one way out to the web: a single guarded request, whose redirect the caller may follow."""

import errno
import ssl
from collections.abc import Mapping
from typing import NamedTuple

import aiohttp
import truststore
from django.conf import settings
from django.utils.translation import gettext_noop as _

from common import guards
from common.problems import Problem

MAX_BYTES = 10_000_000
TIMEOUT_SECONDS = 45


class Unreachable(Exception):
    """The request failed on the way, and may work later."""


class Reply(NamedTuple):
    status: int
    headers: tuple[tuple[bytes, bytes], ...]
    body: bytes  # decompressed


class Client:
    """Makes guarded requests. Create it inside a running event loop."""

    def __init__(self, seconds: float = TIMEOUT_SECONDS) -> None:
        self.session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(
                ssl=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
                resolver=aiohttp.ThreadedResolver(),
                # With mirrors, `destination` lets through only what the operator configured.
                socket_factory=None if settings.MIRRORS else guards.public_socket,
            ),
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(total=seconds),
        )

    async def get(self, address: str, headers: Mapping[str, str]) -> Reply:
        return await self._request("GET", address, headers, None)

    async def post(self, address: str, headers: Mapping[str, str], json: object) -> Reply:
        return await self._request("POST", address, headers, json)

    async def _request(
        self, method: str, address: str, headers: Mapping[str, str], json: object
    ) -> Reply:
        url = guards.destination(address)
        try:
            async with self.session.request(
                method, url, headers=headers, json=json, allow_redirects=False
            ) as response:
                body = bytearray()
                async for chunk in response.content.iter_any():
                    body += chunk
                    if len(body) > MAX_BYTES:
                        code = _("%(url)s is larger than %(size)s MB")
                        raise guards.Blocked(Problem(code, url=address, size=MAX_BYTES // 10**6))
                return Reply(response.status, response.raw_headers, bytes(body))
        except (aiohttp.ClientError, TimeoutError, UnicodeError) as error:
            kind, code = _failure(error)
            raise kind(Problem(code, url=address, seconds=self.session.timeout.total)) from error

    async def close(self) -> None:
        await self.session.close()


def _failure(error: Exception) -> tuple[type[Exception], str]:
    """What to raise for one of aiohttp's errors, whose own words are English."""
    match error:
        case aiohttp.ClientConnectorCertificateError():
            return guards.Blocked, _("%(url)s has a certificate that cannot be verified")
        case aiohttp.InvalidURL() | UnicodeError():
            return guards.Blocked, _("%(url)s is not a web address")
        case TimeoutError():
            return Unreachable, _("%(url)s took over %(seconds)s seconds")
        case aiohttp.ClientConnectorDNSError():
            return Unreachable, _("%(url)s could not be reached: its host's name was not found")
        case aiohttp.ClientConnectorError(errno=errno.EACCES):
            return guards.Blocked, _("%(url)s leads to a private address")
        case aiohttp.ClientSSLError():
            return Unreachable, _("%(url)s could not be reached: the secure connection failed")
        case aiohttp.ClientConnectorError():
            return Unreachable, _("%(url)s could not be reached: no connection could be made")
    return Unreachable, _("%(url)s gave a broken answer")
