"""For articles and keywords that come from elsewhere than `table.load`: may a reader see them?"""

from collections.abc import Iterable, Iterator

from analytics.models import BlockRule, DayKeywords, StageRecord, Story
from analytics.store import mask, postings, table
from analytics.store.scope import Scope
from analytics.store.story_columns import story_columns
from crawler.models import Article

FIRST_DAYS = 30
DELETION = "deletion"  # the `StageRecord` which says that articles have been deleted


def visible_articles(ids: Iterable[int]) -> set[int]:
    """The ids among these that no rule hides, be their articles dated and analysed or not."""
    wanted = {int(id) for id in ids}
    if not mask.any_blocks():
        return wanted
    analysed = table.unmasked_among(wanted)
    shown = set(analysed.id[~mask.hidden(analysed)].tolist())
    unanalysed = wanted.difference(analysed.id.tolist())
    return shown | _cleared_by_source(unanalysed) if unanalysed else shown


def visible_keywords(ids: Iterable[int]) -> set[int]:
    """The keyword ids among these that some visible article holds.

    What was learnt from an article outlives it, so a deletion hides keywords as a block does.
    """
    wanted = {int(id) for id in ids}
    if not (mask.any_blocks() or StageRecord.objects.filter(name=DELETION).exists()):
        return wanted
    unseen = set(wanted)
    for scope in _backwards():
        if not unseen:
            break
        holders = postings.holders(table.load(scope), unseen)
        unseen = {keyword for keyword, places in holders.items() if not len(places)}
    return wanted - unseen


def visible_names(story_ids: Iterable[int]) -> dict[int, str]:
    """Editors' names for these stories, or for those that they were merged into.

    A name that may be drawn from a blocked article is left out.
    """
    today = Story.objects.survivors(story_ids)
    named = {id: story for id, story in today.items() if story.name}
    tainted: set[int] = set()
    if named and mask.any_blocks():
        articles = table.unmasked_on({day for story in named.values() for day in story.days})
        blocked = mask.verdicts(articles, list(BlockRule.objects.all()), []).hidden
        tainted = set(story_columns(articles.where(blocked)).story.tolist())
    return {id: story.name for id, story in named.items() if story.pk not in tainted}


def _backwards() -> Iterator[Scope]:
    """The archive in ever longer stretches, since most keywords turn up in the first."""
    days = list(DayKeywords.objects.order_by("-day").values_list("day", flat=True))
    start, length = 0, FIRST_DAYS
    while stretch := days[start : start + length]:
        yield Scope.of_days(stretch[-1], stretch[0])
        start, length = start + length, 8 * length


def _cleared_by_source(ids: set[int]) -> set[int]:
    rules = list(BlockRule.objects.values_list("allows", "source"))
    allowed = [source for allows, source in rules if allows]
    blocked = [source for allows, source in rules if not allows]
    sources = Article.objects.only("source").in_bulk(ids)
    # A rule of any other kind has no source, and cannot be tried before analysis.
    return {
        id
        for id, article in sources.items()
        if article.source_id in allowed or not (None in blocked or article.source_id in blocked)
    }
