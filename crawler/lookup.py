"""What is at an address: the stored article, or the page as a crawl would read it."""

from django.db.models.functions import Length
from django.utils.translation import gettext as _

from common import clock, leases
from common.hosts import PREFIXES
from common.text import storable
from crawler import process
from crawler.models import Article, Source
from crawler.outlets import addresses, outlet_for, parser_for_host
from crawler.outlets.fields import MAX_LENGTHS, ArticleFields
from crawler.store import article_key

DEADLINE_SECONDS = 60


class NotRead(Exception):
    """The page could not be read. The message says why."""


def source_on(host: str) -> Source | None:
    spellings = [host, *(f"{prefix}.{host}" for prefix in PREFIXES)]
    return Source.objects.filter(host__in=spellings).order_by(Length("host")).first()


def source_at(url: str) -> Source | None:
    """The source of the address's host, or of the nearest parent that collects subdomains."""
    labels = addresses.host_of(url).split(".")
    sources = (source_on(".".join(labels[start:])) for start in range(len(labels)))
    return next((s for s in sources if s and outlet_for(s.parser, s.host).owns(url)), None)


def stored_at(url: str) -> Article | None:
    source = source_at(url)
    return source.article_set.filter(key=article_key(source, url)).first() if source else None


def fetch(url: str) -> ArticleFields:
    """Fetches and parses the page, with the crawler's guards and politeness. For staff only."""
    host, source = addresses.host_of(url), source_at(url)
    if source and source.feeds_only:
        raise NotRead(_("This source is set to feeds only, so its pages are never opened."))
    if source and source.wait_until and source.wait_until > clock.now():
        raise NotRead(_("The site has asked Trendsite to wait. Try again later."))
    parser = source.parser if source else parser_for_host(host)
    with leases.hold(f"look up {host[:50]}", wait=False) as won:
        if not won:
            raise NotRead(_("Another page of this site is being read. Try again in a moment."))
        try:
            page = process.run_job("read", DEADLINE_SECONDS, address=url, parser=parser)
        except (process.Crashed, process.Interrupted) as error:
            raise NotRead(str(error) or _("The reading was interrupted.")) from error
    if not (page["title"] or page["body"]):
        raise NotRead(page["problem"] or _("No article was found at this address."))
    names = ("title", "description", "body", "section")
    title, lead, body, section = (storable(page[name][: MAX_LENGTHS[name]]) for name in names)
    return ArticleFields(url, title, lead, body, section=section)
