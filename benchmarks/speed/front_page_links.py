"""Every link within the site on the front page, and on those of some past days."""

from collections.abc import Iterator
from datetime import timedelta

from django.test import Client
from django.urls import resolve
from parsel import Selector

from analytics.store.scope import analysed_span
from common import clock

DAYS_BACK = (7, 60, 150)  # from the archive's last day


def addresses(client: Client) -> Iterator[tuple[str, str]]:
    """Each address with the name of its view. No address comes twice."""
    first, last = analysed_span() or (clock.today(), clock.today())
    days = [day for back in DAYS_BACK if (day := last - timedelta(days=back)) >= first]
    fronts = ["/", *(f"/?day={day}" for day in days)]
    seen = set(fronts)
    for front in fronts:
        page = client.get(front, headers={"Accept-Encoding": "identity"})
        for link in Selector(page.text).css("a::attr(href)").getall():
            address = ("/" + link if link.startswith("?") else link).partition("#")[0]
            if address.startswith("/") and not address.startswith("//") and address not in seen:
                seen.add(address)
                yield resolve(address.partition("?")[0]).view_name, address
