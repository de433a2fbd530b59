"""Which source an imported row belongs to."""

from collections import defaultdict
from collections.abc import Sequence

from common.hosts import bare
from common.text import storable
from crawler.importers.columns import OUTLET_NAME
from crawler.importers.rows import Row
from crawler.models import Source
from crawler.outlets import OUTLETS, addresses, parser_for_host
from crawler.outlets.text import label_key, line

NO_SOURCE = "imported.invalid"  # the reserved .invalid names no real site
# Any other is known by the several outlets that a file links to it.
AGGREGATORS = frozenset(
    {"baomoi.com", "news.google.com", "google.com", "msn.com", "bing.com", "news.yahoo.com"}
    | {"facebook.com", "t.co", "bit.ly", "web.archive.org", "feedproxy.google.com"}
)


class Sources:
    """Finds each row's source: by a host in the source column, else the address, else a name.

    An aggregator's address does not count, since it says nothing of who wrote the article.
    """

    def __init__(self) -> None:
        self.created: dict[str, Source] = {}  # by host
        self._found: dict[tuple[str, str], Source] = {}
        self._guests: dict[str, set[str]] = defaultdict(set)  # by host, the other outlets named

    def of(self, rows: Sequence[Row]) -> list[Source]:
        given = [(row.source, addresses.host_of(row.fields.url)) for row in rows]
        new = {pair: row for pair, row in zip(given, rows, strict=True) if pair not in self._found}
        for label, host in new:
            if _is_guest(label, host):
                self._guests[host].add(label_key(label))
        for (label, host), row in new.items():
            self._found[label, host] = self._find(label, host, row.extra.get(OUTLET_NAME, ""))
        return [self._found[pair] for pair in given]

    def forget(self) -> None:
        """Forgets the sources found. Call it after a rollback, which takes new ones back."""
        self._found.clear()

    def _find(self, label: str, address_host: str, stated_name: str) -> Source:
        name = line(storable(label))
        if host := _host_in(name):
            name = ""
        elif address_host and not self._is_aggregated(name, address_host):
            host = address_host
        else:
            host = _host_called(name) or f"{label_key(name)[:63] or 'imported'}.invalid"
        if known := _source_at(host):
            return known
        parser = parser_for_host(host)
        name = line(storable(stated_name)) or OUTLETS[parser].name or name
        name = name or ("Imported" if host == NO_SOURCE else host)
        defaults = {"name": name[:100], "parser": parser, "paused": True}
        source, is_new = Source.objects.get_or_create(host=host, defaults=defaults)
        if is_new:
            self.created[host] = source
        return source

    def _is_aggregated(self, name: str, host: str) -> bool:
        if not _is_guest(name, host):
            return False
        if host in AGGREGATORS:
            return True
        owner = _source_at(host)
        # On a site that is crawled, another name is a credit or a nickname.
        if parser_for_host(host) != "generic" or (owner and owner.feeds.exists()):
            return False
        if owner and label_key(owner.name) == label_key(name):
            return False
        is_taken = owner is not None and _is_guest(owner.name, host)
        return is_taken or len(self._guests[host]) > 1 or bool(_host_called(name))


def _host_in(label: str) -> str:
    host = addresses.host_of(label) or bare(label)
    return host if addresses.HOST.fullmatch(host) else ""


def _is_guest(label: str, host: str) -> bool:
    """Whether the label names an outlet, and not the one that the host spells."""
    name = label_key(label)
    if not name or not host or _host_in(label):
        return False
    site = label_key(host.partition(".")[0]).removeprefix("bao")
    return name.removeprefix("bao") not in label_key(host) and not (len(site) > 3 and site in name)


def _source_at(host: str) -> Source | None:
    return Source.objects.filter(host__in=[host, f"www.{host}", f"m.{host}"]).order_by("id").first()


def _host_called(name: str) -> str:
    """The host of the known outlet of this name, also as "Báo Tuổi Trẻ" or "Tuổi Trẻ Online"."""
    shipped = [(outlet.name, outlet.default_host) for outlet in OUTLETS.values() if outlet.name]
    known = [*Source.objects.order_by("id").values_list("name", "host"), *shipped]
    for key in (label_key, _short_key):
        for known_name, host in known:
            if key(name) and key(known_name) == key(name):
                return host
    return ""


def _short_key(name: str) -> str:
    return label_key(name).removeprefix("bao").removeprefix("dientu").removesuffix("online")
