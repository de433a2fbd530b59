"""Which addresses may be contacted. `common.client` applies these rules to every request."""

import errno
import socket
from contextlib import suppress
from ipaddress import IPv6Address, IPv6Network, ip_address
from typing import Any

from django.conf import settings
from django.utils.translation import gettext_noop as _
from yarl import URL

from common.hosts import bare
from common.problems import Problem

NAT64 = IPv6Network("64:ff9b::/96")


class Blocked(Exception):
    """One of our own rules stopped the request."""


def mirror_of(host: str) -> str | None:
    return next((url for name, url in settings.MIRRORS.items() if bare(name) == bare(host)), None)


def may_contact(host: str) -> bool:
    """Whether the host may be contacted. While any mirror is set, only mirrored hosts may."""
    return not settings.MIRRORS or mirror_of(host) is not None


def destination(address: str) -> URL:
    """Where a request for this address goes: to its host's mirror, or else to the host itself."""
    try:
        url = URL(address)
        host = url.host
    except ValueError as error:
        raise Blocked(Problem(_("%(url)s is not a web address"), url=address)) from error
    if url.scheme not in ("http", "https") or not host:
        raise Blocked(Problem(_("%(url)s is not an http or https address"), url=address))
    if not may_contact(host):
        raise Blocked(Problem(_("%(host)s has no mirror in TRENDSITE_MIRRORS"), host=host))
    if mirror := mirror_of(host):
        return URL(mirror.rstrip("/") + url.raw_path_qs, encoded=True)
    return url.with_user(None)


def check_address(address: str) -> None:
    """Refuses what can be seen to be off limits without looking a name up."""
    host = destination(address).host or ""
    with suppress(ValueError):  # a name
        if not settings.MIRRORS and (host == "localhost" or not is_public(host)):
            raise Blocked(Problem(_("%(host)s is a private address"), host=host))


def is_public(address: str) -> bool:
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        # These forms carry an IPv4 address, which is where the packets end up.
        if inner := ip.ipv4_mapped or ip.sixtofour or (ip in NAT64 and ip_address(ip.packed[-4:])):
            return is_public(str(inner))
        if ip.is_site_local:
            return False
    return ip.is_global and not (ip.is_multicast or ip.is_reserved)


def public_socket(address_info: tuple[Any, ...]) -> socket.socket:
    """Opens a socket only to a public address, checked here so that DNS cannot change it."""
    family, kind, protocol, _, (address, *_) = address_info
    if not is_public(address):
        # An OSError, so that the connector goes on to the name's next address.
        raise OSError(errno.EACCES, f"{address} is a private address")
    return socket.socket(family, kind, protocol)
