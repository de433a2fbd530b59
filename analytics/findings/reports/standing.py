"""How each mention of a subject counts in a report."""

from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np

from analytics.findings.search.matching import Search, quoted
from analytics.methods.tone import scale
from analytics.models.search import BODY, LEAD, NOWHERE, TITLE
from analytics.store import bulk
from analytics.store.story_columns import story_columns
from analytics.store.table import ArticleTable
from analytics.store.tone_columns import tone_columns
from analytics.text.roles import is_authority, is_bystander, role
from crawler.models import Article

# How a sponsor's name stands in that of a tournament. Without accents, “cup” finds “cúp” too.
TOURNAMENT_NAMES = ("cup {}", "{} cup", "{} open", "{} marathon", "{} league", "{} v-league")
LEAST_IN_A_TOURNAMENT = 3  # in fewer articles, the words may be neighbours by chance
MOST_SPONSORS = 4  # of a search's terms
RETREAT_BADNESS = 0.75
MOST_READ = 300  # mentions, to tell whether the subject is an authority


class Standing(IntEnum):
    """Every mention has exactly one. The first four are earned coverage."""

    BAD = 0
    NEUTRAL = 1
    GOOD = 2
    UNRATED = 3  # the article's tone is about something or someone else
    PROMOTION = 4
    TOURNAMENT = 5  # the subject is only part of a tournament's name
    DIGEST = 6  # or a daily template


@dataclass(frozen=True)
class Mentions:
    articles: ArticleTable
    field: np.ndarray  # where each first names the subject: TITLE, LEAD or BODY
    standing: np.ndarray
    badness: np.ndarray  # how surely each is bad news for the subject

    def where(self, mask: np.ndarray) -> "Mentions":
        columns = self.field[mask], self.standing[mask], self.badness[mask]
        return Mentions(self.articles.where(mask), *columns)

    @property
    def earned(self) -> "Mentions":
        return self.where(self.standing <= Standing.UNRATED)


def mentions_in(articles: ArticleTable, search: Search) -> Mentions:
    """Finds the subject's mentions. An editor's correction of tone overrules the wording."""
    found = articles.where(search.mask(articles))
    field, tones = _first_field(found, search), tone_columns(found)
    texts, phrases = _texts(found, np.where(tones.corrected, NOWHERE, field)), search.phrases
    roles = np.array([role(text, phrases) for text in texts], object)
    retreats, helps = roles == "retreats", (roles == "helps") & (tones.tone == scale.BAD)
    is_bad = retreats | ((tones.tone == scale.BAD) & ~helps)
    is_aside = (field == BODY) | ((field == LEAD) & (roles == "is an exception"))
    has_authority = is_authority(list(filter(None, texts))[-MOST_READ:], phrases)
    for place in np.flatnonzero(is_bad & ~retreats):
        is_aside[place] |= is_bystander(texts[place], phrases, has_authority)
    rules = {  # the first that holds
        Standing.TOURNAMENT: _tournament_field(found, search) <= field,
        Standing.DIGEST: story_columns(found).routine,
        # Nobody pays for bad news, and a wrong guess of promotion must not hide it.
        Standing.PROMOTION: tones.promotion & ~is_bad,
        Standing.UNRATED: is_aside | ~tones.judged,
        Standing.BAD: is_bad,
        Standing.GOOD: helps | (tones.tone == scale.GOOD),
    }
    standing = np.select(list(rules.values()), list(rules), Standing.NEUTRAL)
    return Mentions(found, field, standing, np.maximum(tones.badness, RETREAT_BADNESS * retreats))


def _texts(found: ArticleTable, field: np.ndarray) -> list[str]:
    """Each article's title or lead, as `field` says. Empty for any other field."""
    texts: dict[int, str] = {}
    for place, column in ((TITLE, "title"), (LEAD, "description")):
        query = f"SELECT id, {column} FROM {Article._meta.db_table} WHERE id IN ({{values}})"
        texts.update(bulk.select(query, found.id[field == place].tolist()))
    return [texts.get(id, "") for id in found.id.tolist()]


def _first_field(articles: ArticleTable, search: Search) -> np.ndarray:
    masks = [replace(search, fields=fields).mask(articles) for fields in ("title", "head", "all")]
    return np.select(masks, [TITLE, LEAD, BODY], NOWHERE)


def _tournament_field(found: ArticleTable, search: Search) -> np.ndarray:
    """The first field in which each article has a tournament that is named after the subject."""
    terms = search.query.sought[:MOST_SPONSORS]
    names = [search.query.plain] if search.query.plain else [term.text for term in terms]
    phrases = [quoted(form.format(name)) for name in names for form in TOURNAMENT_NAMES]
    if len(found) >= LEAST_IN_A_TOURNAMENT and (named := search.reworded(" OR ".join(phrases))):
        field = _first_field(found, named)
        if np.count_nonzero(field != NOWHERE) >= LEAST_IN_A_TOURNAMENT:
            return field
    return np.full(len(found), NOWHERE)
