"""Adding an outlet from its address, as both the admin and `add_source` do it."""

from typing import TYPE_CHECKING

from django.db import transaction
from django.utils.translation import gettext as _

from crawler import process
from crawler.lookup import source_on
from crawler.models import Category, Feed, Section, Source
from crawler.outlets import OUTLETS, addresses, parser_for_host
from crawler.outlets.text import label_key
from crawler.sections import category_for

if TYPE_CHECKING:
    from crawler.spiders.preview import Preview

DEADLINE_SECONDS = 660  # a preview ends by itself after ten minutes


class NotAdded(Exception):
    """The outlet cannot be added. The arguments are sentences that say why."""


def shipped_source_at(address: str) -> Source | None:
    """The address's source, if it has a parser of its own. Its feeds need no preview."""
    source = source_on(addresses.host_of(address))
    return source if source and source.parser != "generic" else None


def look_at(address: str, *, feeds_only: bool = False) -> "Offer":
    """Reads a little of the site, and stores nothing. Raises `NotAdded`."""
    advice = _("No articles were found there. Try the address of one of the site's feeds.")
    try:
        preview: Preview = process.run_job(
            "preview", DEADLINE_SECONDS, address=address, feeds_only=feeds_only
        )
    except (process.Crashed, process.Interrupted) as error:
        raise NotAdded(advice, str(error)) from error
    if preview["taken_by"]:
        text = _("%(address)s leads to %(name)s, which is already a source. Nothing was changed.")
        raise NotAdded(text % {"address": address, "name": preview["taken_by"]})
    if not any(feed["items"] for feed in preview["feeds"]):
        problems = preview["problems"] + [feed["error"] for feed in preview["feeds"]]
        raise NotAdded(advice, *filter(None, problems))
    return Offer(preview)


class Offer:
    """What a preview proposes. A source that exists keeps what an admin chose for it."""

    def __init__(self, preview: "Preview") -> None:
        self.preview = preview
        host = preview["host"]
        parser = parser_for_host(host)
        self.source = source_on(host) or Source(
            name=OUTLETS[parser].name or host, host=host, parser=parser
        )
        self.exists = bool(self.source.pk)
        self.feeds = [feed["url"] for feed in preview["feeds"] if not feed["error"]]
        sections = self.source.sections.select_related("category") if self.exists else []
        known = {label_key(section.name): section for section in sections}
        self.categories: dict[str, Category | None] = {}
        for name in preview["sections"]:
            if section := known.get(label_key(name)):
                self.categories[section.name] = section.category
            else:
                self.categories[name] = category_for(name)

    def check(self, feeds_only: bool) -> None:
        if feeds_only and not self.preview["has_feeds"]:
            raise NotAdded(_("The site has no feed, so “Feeds only” would collect nothing."))

    @transaction.atomic
    def accept(self, feeds_only: bool) -> Source:
        """Saves the source, `feeds` and `categories`."""
        self.check(feeds_only)
        switch_on(self.source, feeds_only)
        for feed in self.preview["feeds"]:
            if feed["url"] in self.feeds:
                section = {"section": feed["section"]}
                Feed.objects.get_or_create(source=self.source, url=feed["url"], defaults=section)
        for name, category in self.categories.items():
            mapping = {"category": category}
            Section.objects.update_or_create(source=self.source, name=name, defaults=mapping)
        return self.source


def switch_on(source: Source, feeds_only: bool) -> None:
    """Resumes the source. "Feeds only" is never turned off: the outlet's terms may demand it."""
    source.paused, source.requested = False, True
    source.feeds_only |= feeds_only
    source.save(update_fields=["name", "paused", "requested", "feeds_only"] if source.pk else None)
