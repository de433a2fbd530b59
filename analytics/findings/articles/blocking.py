"""Blocking articles by where they come from: an outlet, or an address."""

import re

import numpy as np
from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from analytics.models import BlockRule
from analytics.store.block_kinds import BlockKind, Texts
from crawler.lookup import source_at
from crawler.outlets import addresses
from crawler.outlets.fields import MAX_LENGTHS
from crawler.store import article_key


def clean_address(text: str) -> str:
    """Drops tracking marks, and keeps a scheme only if one was typed. Raises `ValidationError`."""
    text = text.strip()
    url = addresses.tidy(with_scheme(text)) if len(text) <= MAX_LENGTHS["url"] else ""
    if not addresses.HOST.fullmatch(addresses.host_of(url)) or not url.isprintable() or " " in url:
        raise ValidationError(_("Give a web address, such as example.vn/the-gioi."))
    return url if text == with_scheme(text) else url.removeprefix("https://")


def with_scheme(address: str) -> str:
    return address if re.match(r"\w+://", address) else f"https://{address}"


def key_at(url: str) -> tuple[int | None, str]:
    """The source and key of the article at an address. They outlast a change of address."""
    source = source_at(url)
    return (source.pk, article_key(source, url)) if source else (None, "")


def _at_address(rule: BlockRule, texts: Texts) -> np.ndarray:
    """Finds the address itself and all that lies under it. A site covers its subdomains too."""
    url = with_scheme(rule.text)
    identity, (source, key) = addresses.identity(url), key_at(url)
    subdomains = r"([^/?]+\.)?" if addresses.HOST.fullmatch(identity) else ""
    under = re.compile(subdomains + re.escape(identity) + "($|[/?&])").match
    part = addresses.path_of(url).rstrip("/") or addresses.host_of(url)
    found = [
        article.id
        for article in texts.located(Q(url__contains=part) | Q(source=source, key=key))
        if (source and (article.source, article.key) == (source, key))
        or under(addresses.identity(article.url))
    ]
    return np.array(found, np.int32)


SOURCE = BlockKind("source", _("Source"), members=lambda table, ids: np.isin(table.source, ids))
ADDRESS = BlockKind(
    "address",
    _("Address"),
    _("An article, a part of a site or a whole site, and all that lies under it."),
    stage="words",
    find=_at_address,
    clean=lambda rule: clean_address(rule.text),
    identity=lambda text: addresses.identity(with_scheme(text)),
)
