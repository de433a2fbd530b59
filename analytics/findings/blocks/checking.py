"""Checks an address or a text: its categories, and what the blocking rules make of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from analytics.findings.articles.blocking import clean_address, with_scheme
from analytics.findings.blocks import matches, reports
from analytics.findings.blocks.texts import Pasted
from analytics.findings.categories.queries import Chance, classify
from analytics.models import BlockRule
from analytics.store import block_kinds, mask, table
from analytics.store.scope import QueryError
from analytics.store.table import ArticleTable
from analytics.store.visible import visible_articles
from common.text import storable
from crawler import lookup
from crawler.models import Article, Category, Source
from crawler.outlets.fields import MAX_LENGTHS
from crawler.outlets.text import label_key
from crawler.sections import category_for


@dataclass
class Check:
    address: str
    title: str
    lead: str
    body: str
    section: str = ""  # the outlet's name for it
    article: int | None = None  # the id of the one stored at this address
    problem: str = ""  # why the page was not read; then only its address was judged
    published_as: Category | None = None  # by the outlet or an editor; it outranks the classifier
    chances: list[Chance] = field(default_factory=list)
    blocked_by: list[BlockRule] = field(default_factory=list)
    allowed_by: list[BlockRule] = field(default_factory=list)
    untried: bool = False  # there are rules by story or theme, and it has neither yet
    waiting: bool = False  # stored, and hidden until it has been analysed

    @property
    def url(self) -> str:
        return self.address and with_scheme(self.address)

    @property
    def verdict(self) -> Literal["allowed", "blocked", "waiting"]:
        if self.blocked_by and not self.allowed_by:
            return "blocked"
        return "waiting" if self.waiting else "allowed"

    def rule(self, allows: bool) -> BlockRule | None:
        """An unsaved rule for its address, or else for its title if that can be a phrase."""
        if self.address:
            return BlockRule(allows=allows, kind="address", text=self.address)
        rule = BlockRule(allows=allows, kind="phrase", text=self.title, place="title")
        try:
            block_kinds.declared()[rule.kind].clean(rule)
        except QueryError:
            return None
        return rule


def check(
    address: str = "", title: str = "", lead: str = "", body: str = "", section: str = ""
) -> Check:
    """Classifies and judges an address or a text. Raises `ValidationError`.

    An address that is not stored and comes with no text is fetched, so only staff may ask.
    """
    given = {"title": title, "description": lead, "body": body, "section": section}
    for name, text in given.items():
        if len(text) > MAX_LENGTHS[name]:
            label = Article._meta.get_field(name).verbose_name  # type: ignore[union-attr]
            limit = {"field": label, "most": MAX_LENGTHS[name]}
            raise ValidationError(_("The %(field)s may have at most %(most)d characters.") % limit)
    address = clean_address(address) if address.strip() else ""
    title, lead, body, section = (storable(text).strip() for text in given.values())
    found = Check(address, title, lead, body, section)
    has_text = bool(found.title or found.lead or found.body)
    if not (address or has_text):
        raise ValidationError(_("Give an address or a text."))

    if stored := address and lookup.stored_at(found.url):
        found.article, found.section = stored.pk, str(stored.section or "")
        found.title, found.lead, found.body = stored.title, stored.description, stored.body
    elif not has_text:
        try:
            page = lookup.fetch(found.url)
        except lookup.NotRead as error:
            found.problem = str(error)
        else:
            found.title, found.lead, found.body = page.title, page.description, page.body
            found.section = page.section
    if not found.problem:
        found.chances = classify(found.title, found.lead, found.body)
    judge(found)
    return found


def judge(found: Check) -> None:
    """Fills in which rules block or allow the checked text, as the rules are now."""
    rules = reports.all_rules()
    own, kinds = _stored(found), block_kinds.declared()
    found.untried = own is None and any(kinds[rule.kind].collected_only for rule in rules)
    if own is None:
        own = _as_if_collected(found, rules)
    matched = [rule for rule in rules if mask.matching(own, [rule]).any()]
    found.blocked_by = [rule for rule in matched if not rule.allows]
    found.allowed_by = [rule for rule in matched if rule.allows]
    found.waiting = found.article is not None and not visible_articles([found.article])


def _stored(found: Check) -> ArticleTable | None:
    """A table of the stored article, if the rules have been tried on it."""
    if found.article is None or found.article in mask.pending_ids():
        return None
    own = table.unmasked_among([found.article])
    settled = own.category[~own.guessed].tolist()
    found.published_as = Category.objects.filter(id__in=settled).first()
    return own


def _as_if_collected(found: Check, rules: Sequence[BlockRule]) -> ArticleTable:
    """A table of the text alone. The rules' `articles` become their matches in it."""
    source = lookup.source_at(found.url) if found.url else None
    found.published_as = _category_of(found.section, source)
    given = [c for c in found.chances if c.given and (c.extra or not found.published_as)]
    categories = [found.published_as, *(chance.category for chance in given)]
    text = Pasted([found.title, found.lead, found.body], found.url)
    for rule in rules:
        rule.articles = matches.among(rule, text)
    return table.of_unstored(source.pk if source else 0, [c.pk for c in categories if c])


def _category_of(section: str, source: Source | None) -> Category | None:
    for known in source.sections.all() if source else []:
        if label_key(known.name) == label_key(section):
            return known.category
    return category_for(section)
