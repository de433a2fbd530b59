"""Learns names' variants, kinds and standard forms from the whole archive."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
from django.db import transaction
from django.db.models import Sum
from django.db.models.functions import Length
from django.utils.translation import gettext_lazy as _

from analytics.findings.keywords import stage as keywords_stage
from analytics.findings.names import ids, linking
from analytics.findings.names import stage as names_stage
from analytics.findings.names.linking import Linking
from analytics.findings.names.models import DayMentions, LearnedVariants, Name
from analytics.methods.names import variants
from analytics.methods.names.in_article import Spelling
from analytics.methods.names.variants import Identity, identity
from analytics.models import StaleDay
from analytics.pipeline import article_counts
from analytics.pipeline.stages import Stage
from analytics.store import bulk
from common import clock

UNTAGGED_DAYS = 3  # more mean that an import is under way
RESPELLING = 1.5  # how much commoner a spelling must be to replace the standard form

Identities = dict[Spelling, Identity]

_SAVE = """
    INSERT INTO analytics_name ("key", kind, text) VALUES {values}
    ON CONFLICT ("key", kind) DO UPDATE SET text = excluded.text
"""


def backlog() -> int:
    articles = _tagged_articles()
    last = LearnedVariants.objects.defer("links").order_by("id").last()
    if not (last and articles):
        return int(articles > 0)
    if last.aliases != linking.lasting_aliases():
        return 1
    due = article_counts.call_for_relearning(articles, last.articles, last.learned)
    return int(due and StaleDay.objects.due("mentions").count() <= UNTAGGED_DAYS)


def run() -> Iterator[int]:
    if backlog():
        _learn()
        yield 1


def _tagged_articles() -> int:
    return (DayMentions.objects.aggregate(size=Sum(Length("articles")))["size"] or 0) // 4


def _learn() -> None:
    last = LearnedVariants.objects.defer("links").order_by("id").last()
    articles, aliases, before = _tagged_articles(), linking.lasting_aliases(), linking.current()
    counts, pairs = _usage()
    spelt = ids.spellings({*counts, *(id for pair in pairs for id in pair)})
    # Commonest first, and the same whatever ids the spellings were given.
    used = dict(sorted(((spelt[id], counts[id]) for id in spelt), key=lambda u: (-u[1], u[0])))
    together = {(spelt[short], spelt[full]): n for (short, full), n in pairs.items()}
    learned = variants.learn(used, together, before.listed | before.edited)
    after = Linking.of(learned, before.listed, before.edited)
    if last and last.aliases != aliases:
        before = Linking.of(before.learned, variants.listed(last.aliases), before.edited)
    own = {spelling: identity(spelling) for spelling in used}
    was, now = _meant(own, before), _meant(own, after)
    moved = [id for id, spelling in spelt.items() if was[spelling] != now[spelling]]
    days, texts = linking.days_with(moved), _new_texts(used, own, now, after)
    links = [[*source, *target] for source, target in learned.items()]
    with transaction.atomic():
        bulk.take_turn("name ids")
        bulk.execute(_SAVE, [(key, int(kind), text) for (key, kind), text in texts.items()])
        if last and StaleDay.objects.filter(stage="names").exists():
            moved = np.union1d(moved, last.moved).tolist()
        saved = LearnedVariants.objects.create(
            learned=clock.now(), articles=articles, aliases=aliases, links=links, moved=moved
        )
        LearnedVariants.objects.exclude(id=saved.id).delete()
        names_stage.STAGE.outdate(days, whole=False)
        if not last:
            keywords_stage.STAGE.outdate_all()
        elif days or texts:  # older days follow as they catch up with the lexicon
            keywords_stage.STAGE.outdate(keywords_stage.recent_days(), whole=False)


def _usage() -> tuple[Counter[int], Counter[tuple[int, int]]]:
    """By spelling id: the articles that have each, and each beside a fuller one."""
    counts: Counter[int] = Counter()
    pairs: Counter[tuple[int, int]] = Counter()
    for mentions in DayMentions.objects.values_list("mentions", flat=True).iterator(20):
        _, first = np.unique(
            mentions["article"].astype(np.int64) << 32 | mentions["written"], return_index=True
        )
        written, fullest = mentions["written"][first], mentions["fullest"][first]
        counts.update(written.tolist())
        short = written != fullest
        pairs.update(zip(written[short].tolist(), fullest[short].tolist(), strict=True))
    return counts, pairs


def _meant(own: Identities, links: Linking) -> Identities:
    return own | {s: identity(links.meant(s)) for s, here in own.items() if here in links.every}


def _new_texts(
    used: dict[Spelling, int], own: Identities, meant: Identities, after: Linking
) -> dict[Identity, str]:
    """The standard forms that are to change: to the listed one, or else to the commonest."""
    ruled = after.listed | after.edited
    best = {own[one]: one for one in reversed(used) if one.kind}
    stored = Name.objects.values_list("key", "kind", "text")
    texts = {Identity(key, kind): text for key, kind, text in stored.iterator()}
    changes = {}
    for name in dict.fromkeys(meant.values()):
        old = texts.get(name)
        if name in ruled:
            changes[name] = ruled[name].text
        elif (new := best.get(name)) and (
            not old or used[new] >= RESPELLING * used.get(Spelling(old, name.kind), 0)
        ):
            changes[name] = new.text
    return {name: text for name, text in changes.items() if name.kind and text != texts.get(name)}


STAGE = Stage(
    "variants",
    _("Learning names' other forms"),
    run,
    waiting=backlog,
    needs=("mentions",),
    waits_for_archive=True,
)
