"""Takes re-dated articles off their old day, without breaking their stories' addresses."""

from datetime import date

import numpy as np

from analytics.findings.stories import changes
from analytics.models import ArticleWords, StaleDay, Story


def destinations(day: date) -> list[date]:
    """The days to which articles have gone from this one."""
    return sorted(set(_new_days(_departed(day)).values()))


def release(marked: StaleDay) -> None:
    with changes.writing():
        gone = _departed(marked.day)
        arrived = _stories_on_arrival(gone)
        if 0 in arrived.values():
            return  # One was re-dated just now. The day stays stale, and is taken again.
        marked.finish()
        if not len(gone):
            return
        entries = changes.stored_day(marked.day)
        changes.save_day(marked.day, entries[~np.isin(entries["id"], gone["id"])])
        _hand_over(gone, arrived)


def _hand_over(gone: np.ndarray, arrived: dict[int, int]) -> None:
    stories = Story.objects.survivors(gone["story"].tolist())
    new_days = _new_days(gone)
    moves = []
    for article, given in gone[["id", "story"]].tolist():
        story, heir = stories[given], arrived.get(article, 0)
        if story.curated and heir:
            changes.relabel(new_days[article], np.array([article]), story.id)
            moves += [(heir, story.id), (story.id, story.id)]
        else:
            moves.append((story.id, heir))
    for left, heir in changes.heirs(*np.array(moves).T).items():
        changes.settle(left, heir)


def _departed(day: date) -> np.ndarray:
    entries = changes.stored_day(day)
    present = ArticleWords.objects.filter(day=day).values_list("article_id", flat=True)
    return entries[~np.isin(entries["id"], list(present))]


def _new_days(gone: np.ndarray) -> dict[int, date]:
    found = ArticleWords.objects.only("day").in_bulk(gone["id"].tolist())
    return {article: words.day for article, words in found.items()}


def _stories_on_arrival(gone: np.ndarray) -> dict[int, int]:
    """Each article's story on its new day, or 0 if it has none yet. Deleted ones are left out."""
    new_days = _new_days(gone)
    given = {
        (day, article): story
        for day in set(new_days.values())
        for article, story in changes.stored_day(day)[["id", "story"]].tolist()
    }
    return {article: given.get((day, article), 0) for article, day in new_days.items()}
