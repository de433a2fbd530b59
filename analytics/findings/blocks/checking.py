"""Checks an address or a text: its categories, and what the blocking rules make of it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from analytics.findings.blocks import matches as block_matches
from analytics.findings.blocks import reports
from analytics.findings.categories.queries import Chance, classify
from analytics.findings.keywords.queries import stored_keyword
from analytics.findings.search.language import Term
from analytics.methods import rows
from analytics.models import BlockRule
from analytics.models.keywords import TOP_KEYWORDS
from analytics.store import mask, table
from analytics.store.scope import QueryError
from analytics.store.visible import visible_articles
from analytics.text.search_tokens import tokens
from common import clock
from common.text import storable
from crawler import lookup
from crawler.models import Article, Category, Source
from crawler.outlets.fields import MAX_LENGTHS
from crawler.outlets.text import label_key
from crawler.sections import category_for

Kind = BlockRule.Kind
_FIELDS_SEARCHED = {"title": 1, "head": 2, "all": 3}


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
        return self.address and block_matches.with_scheme(self.address)

    @property
    def verdict(self) -> Literal["allowed", "blocked", "waiting"]:
        if self.blocked_by and not self.allowed_by:
            return "blocked"
        return "waiting" if self.waiting else "allowed"

    def rule(self, allows: bool) -> BlockRule | None:
        """Unsaved: for its address, or else for its title, if that can be a phrase."""
        if self.address:
            return BlockRule(allows=allows, kind=Kind.ADDRESS, text=self.address)
        rule = BlockRule(allows=allows, kind=Kind.PHRASE, text=self.title, place="title")
        try:
            block_matches.query_of(rule)
        except QueryError:
            return None
        return rule


def check(
    address: str = "", title: str = "", lead: str = "", body: str = "", section: str = ""
) -> Check:
    """Raises `ValidationError`. An address that is not stored and comes with no text is fetched,
    so only staff may ask."""
    given = {"title": title, "description": lead, "body": body, "section": section}
    for name, text in given.items():
        if len(text) > MAX_LENGTHS[name]:
            label = Article._meta.get_field(name).verbose_name  # type: ignore[union-attr]
            limit = {"field": label, "most": MAX_LENGTHS[name]}
            raise ValidationError(_("The %(field)s may have at most %(most)d characters.") % limit)
    address = block_matches.clean_address(address) if address.strip() else ""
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
    """Gives it the verdict of the rules as they are now."""
    rules = reports.all_rules()
    matched = _matching_stored(found, rules)
    found.untried = matched is None and any(r.kind in (Kind.STORY, Kind.THEME) for r in rules)
    if matched is None:
        matched = _matching_text(found, rules)
    found.blocked_by = [rule for rule in matched if not rule.allows]
    found.allowed_by = [rule for rule in matched if rule.allows]
    found.waiting = found.article is not None and not visible_articles([found.article])


def _matching_stored(found: Check, rules: Sequence[BlockRule]) -> list[BlockRule] | None:
    """The very verdict that pages go by, if there is one yet."""
    if found.article is None or found.article in mask.pending_ids():
        return None
    own = table.unmasked_among([found.article])
    settled = own.category[~own.guessed].tolist()
    found.published_as = Category.objects.filter(id__in=settled).first()
    return [rule for rule in rules if mask.matching(own, [rule]).any()]


def _matching_text(found: Check, rules: Sequence[BlockRule]) -> list[BlockRule]:
    """As if it were collected now. It has no story or theme, so those rules pass it by."""
    texts, url = [found.title, found.lead, found.body], found.url
    source = lookup.source_at(url) if url else None
    found.published_as = _category_of(found.section, source)
    given = [c for c in found.chances if c.given and (c.extra or not found.published_as)]
    categories = {found.published_as, *(chance.category for chance in given)}
    keys = _keyword_keys(texts, source) if any(r.kind == Kind.KEYWORD for r in rules) else set()
    spelt = [f" {' '.join(tokens(text))} " for text in texts]

    def matches(rule: BlockRule) -> bool:
        match rule.kind:
            case Kind.KEYWORD:
                keyword = stored_keyword(rule.text)
                return keyword is not None and keyword.key in keys
            case Kind.PHRASE | Kind.SEARCH:
                searched = "\n".join(spelt[: _FIELDS_SEARCHED[rule.place]])
                return bool(block_matches.query_of(rule).evaluate(lambda t: _holds(searched, t)))
            case Kind.ADDRESS:
                return bool(url) and block_matches.covers(rule, url)
            case Kind.SOURCE:
                return rule.source == source
        return rule.kind == Kind.CATEGORY and rule.category in categories

    return [rule for rule in rules if matches(rule)]


def _holds(spelt: str, term: Term) -> np.bool_:
    pattern = " ".join(re.escape(token) + r"\S*" * loose for token, loose in term.phrase)
    return np.bool_(re.search(f" {pattern} ", spelt) is not None)


def _category_of(section: str, source: Source | None) -> Category | None:
    for known in source.sections.all() if source else []:
        if label_key(known.name) == label_key(section):
            return known.category
    return category_for(section)


def _keyword_keys(texts: list[str], source: Source | None) -> set[str]:
    """By the keywords stage's own method, with word numbers that are this text's alone."""
    from analytics.findings.keywords import inputs
    from analytics.methods.keywords.extraction import Extractor
    from analytics.methods.keywords.reading import Articles
    from analytics.text.segmentation import segment_packed

    words, offsets, numbers = segment_packed(texts)
    if not words:
        return set()
    spelling = ["", *words]
    extractor = Extractor(
        lambda ids: [spelling[id] for id in ids],
        inputs.load_lexicon(),
        inputs.load_rules(),
    )
    article = Articles(
        words=rows.from_lengths([len(numbers)], numbers),
        title_end=offsets[1:2],
        lead_end=offsets[2:3],
        source=np.array([source.pk if source else 0]),
        day=[clock.today()],
    )
    return {keyword.key for keyword in extractor.extract(article, TOP_KEYWORDS).keywords}
