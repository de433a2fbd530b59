"""The one way out to the web: a single guarded request, whose redirect the caller may follow."""

import errno
import ssl
from collections.abc import Mapping
from typing import NamedTuple

import aiohttp
import truststore
from django.conf import settings

from common import guards

MAX_BYTES = 10_000_000
TIMEOUT_SECONDS = 45


class Unreachable(Exception):
    """The request failed on the way, and may work later."""


class Reply(NamedTuple):
    status: int
    headers: tuple[tuple[bytes, bytes], ...]
    body: bytes  # decompressed


class Client:
    """Create it inside a running event loop."""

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
                        raise guards.Blocked(f"{address} is larger than {MAX_BYTES // 10**6} MB")
                return Reply(response.status, response.raw_headers, bytes(body))
        except aiohttp.ClientConnectorCertificateError as error:
            raise guards.Blocked(f"{address} has a certificate that cannot be verified") from error
        except (aiohttp.InvalidURL, UnicodeError) as error:
            raise guards.Blocked(f"{address} is not a web address") from error
        except TimeoutError as error:
            raise Unreachable(
                f"{address} took over {self.session.timeout.total} seconds"
            ) from error
        except aiohttp.ClientError as error:
            if isinstance(error, aiohttp.ClientConnectorError) and error.errno == errno.EACCES:
                raise guards.Blocked(f"{address} is off limits: {error.strerror}") from error
            raise Unreachable(f"{address} could not be reached: {error}") from error

    async def close(self) -> None:
        await self.session.close()
