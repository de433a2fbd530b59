"""Every connection here is to a server that the test has started on loopback."""

import gzip
import socket
import ssl
import sys
from datetime import UTC, datetime, timedelta

import pytest
from asgiref.sync import async_to_sync
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from common import guards
from common.client import MAX_BYTES, Client
from common.guards import Blocked
from crawler.models import Feed
from crawler.runner import crawl
from tests.newspaper import HOST, Newspaper


@async_to_sync
async def get(address):
    client = Client()
    try:
        return await client.get(address, {})
    finally:
        await client.close()


@pytest.fixture
def resolver(site, settings, monkeypatch):
    """No mirrors, and names that resolve to whatever the test says."""
    settings.MIRRORS = {}
    names = {HOST: ["127.0.0.1"]}

    def getaddrinfo(host, port, *args, **kwargs):
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (ip, port)) for ip in names[host]]

    monkeypatch.setattr(socket, "getaddrinfo", getaddrinfo)
    return names


@pytest.fixture
def site_is_public(monkeypatch):
    monkeypatch.setattr(guards, "is_public", lambda address: address == "127.0.0.1")


@pytest.mark.parametrize(
    "address",
    [
        *["127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.0.1"],
        *["100.64.0.1", "224.0.0.1", "255.255.255.255", "::1", "::", "fe80::1", "fc00::1"],
        *["fec0::1", "ff0e::1", "::ffff:10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::", "::a00:1"],
    ],
)
def test_addresses_that_are_not_public(address):
    assert not guards.is_public(address)


@pytest.mark.parametrize("address", ["11.0.0.1", "2400::1", "::ffff:11.0.0.1", "64:ff9b::b00:1"])
def test_public_addresses(address):
    assert guards.is_public(address)


@pytest.mark.parametrize("address", ["file:///tin", "ftp://bao.example/", "http://", "http://[x/"])
def test_only_web_addresses(address):
    with pytest.raises(Blocked):
        guards.destination(address)


def test_a_mirror_takes_its_hosts_requests_and_no_other_host_is_contacted(settings):
    settings.MIRRORS = {HOST: "http://127.0.0.1:1/kho/"}
    assert str(guards.destination(f"https://www.{HOST}/a?b=c")) == "http://127.0.0.1:1/kho/a?b=c"
    for address in ["https://khac.example/", f"https://{HOST}@khac.example/", "http://127.0.0.1:1"]:
        with pytest.raises(Blocked, match="no mirror"):
            guards.destination(address)


@pytest.mark.parametrize("host", [HOST, "127.0.0.1"])
def test_loopback_is_refused_by_name_and_by_number(site, resolver, host):
    with pytest.raises(Blocked, match="private address"):
        get(f"http://{host}:{site.port}/")
    assert not site.requests


def test_of_a_names_addresses_only_a_public_one_is_used(site, resolver, monkeypatch):
    resolver[HOST] = ["127.0.0.2", "127.0.0.1"]
    with pytest.raises(Blocked, match="private address"):
        get(f"http://{HOST}:{site.port}/")
    monkeypatch.setattr(guards, "is_public", lambda address: address == "127.0.0.1")
    assert get(f"http://{HOST}:{site.port}/").status == 200


def test_a_redirect_to_a_private_address_is_refused(site, feed_source, resolver, site_is_public):
    inside = Newspaper("127.0.0.2")
    resolver["noi-bo.example"] = ["127.0.0.2"]
    site.answer("/the-gioi.rss", (302, {"Location": f"http://noi-bo.example:{inside.port}/"}))
    Feed.objects.update(url=f"http://{HOST}:{site.port}/the-gioi.rss")
    run = crawl(feed_source)
    inside.close()
    assert run.outcome == "refused" and "leads to a private address" in run.error
    assert site.paths == ["/robots.txt", "/the-gioi.rss"] and not inside.requests


def test_size_is_limited_after_decompression(site):
    for path, size in [("/vua", MAX_BYTES), ("/lon", MAX_BYTES + 1)]:
        site.answer(path, (200, {"Content-Encoding": "gzip"}, gzip.compress(bytes(size), 1)))
    assert len(get(f"https://{HOST}/vua").body) == MAX_BYTES
    with pytest.raises(Blocked, match="larger than 10 MB"):
        get(f"https://{HOST}/lon")


@pytest.fixture
def certificate(site, tmp_path):
    """The site's own, signed by itself."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string(f"CN={HOST}")
    day = timedelta(days=1)
    unsigned = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    pem = serialization.Encoding.PEM
    (tmp_path / "site.pem").write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
        + unsigned.sign(key, hashes.SHA256()).public_bytes(pem)
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "site.pem")
    site.server.socket = context.wrap_socket(site.server.socket, server_side=True)
    return tmp_path / "site.pem"


def test_a_self_signed_certificate_is_refused(site, resolver, site_is_public, certificate):
    with pytest.raises(Blocked, match="certificate"):
        get(f"https://{HOST}:{site.port}/")
    assert not site.requests


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the system's store is not a file")
def test_a_certificate_in_the_systems_store_is_trusted(
    site, resolver, site_is_public, certificate, monkeypatch
):
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    get(f"https://{HOST}:{site.port}/")
    assert site.paths == ["/"]
