"""What editors do to stories. Later runs leave the stories that they shaped as they are."""

from collections.abc import Collection
from datetime import date

import numpy as np
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from analytics.findings.stories import changes
from analytics.findings.stories.stage import STAGE
from analytics.models import Story, StoryEvent
from analytics.models.stories import ALWAYS
from common import clock


def rename(story_id: int, name: str, editor_id: int | None) -> Story:
    """Names a story. An empty name gives it its chosen headline again."""
    with changes.writing():
        story = _curated(story_id)
        story.name = name
        story.save()
        _record(StoryEvent.Kind.RENAME, story, None, editor_id)
    return story


def merge(story_id: int, other_id: int, editor_id: int | None) -> Story:
    with changes.writing():
        pair = _two(story_id, other_id)
        younger = changes.members(max(pair, key=lambda story: story.id))
        survivor, absorbed = changes.merge(*pair, on=ALWAYS)
        moved = [id for entries in younger.values() for id in entries["id"].tolist()]
        _record(StoryEvent.Kind.MERGE, survivor, absorbed, editor_id, moved)
    return survivor


def merges_to_undo(story_id: int) -> QuerySet[StoryEvent]:
    """The editors' merges into this story that still hold."""
    merges = StoryEvent.objects.filter(kind=StoryEvent.Kind.MERGE, by_editor=True)
    return merges.filter(story=story_id, other__merged_into=story_id).order_by("-id")


def undo_merge(story_id: int, other_id: int) -> Story:
    """Gives the absorbed story its address and articles back. Later articles stay behind."""
    with changes.writing():
        story = _curated(story_id)
        event = merges_to_undo(story.id).filter(other=other_id).first()
        if not event or not (other := event.other):
            raise ValidationError(_("That merge has already been undone."))
        Story.objects.filter(id=other.id).update(merged_into=None, merged_on=None)
        Story.objects.filter(id=story.id, name=other.name).update(name="")
        # A run since the merge may have saved these articles under the survivor's number.
        for day, entries in changes.members(story).items():
            if len(theirs := np.intersect1d(entries["id"], event.articles)):
                changes.relabel(day, theirs, other.id)
        if not (changes.members(changes.current(other.id)) and changes.members(story)):
            raise ValidationError(
                _("The two can no longer be told apart. Split the story instead.")
            )
        event.delete()
        STAGE.outdate_readers(story.days)
        changes.settle(story.id, other.id)
        changes.settle(other.id, story.id)
    return changes.current(other.id)


def split(story_id: int, articles: Collection[int], editor_id: int | None) -> Story:
    """Make these articles, with their reprints, a story of their own, and return it."""
    with changes.writing():
        story = _curated(story_id)
        chosen = _chosen(story, articles)
        if _count(chosen) == _count(changes.members(story)):
            raise ValidationError(_("Leave at least one article in this story."))
        offshoot = _curated(changes.open_stories(min(chosen), 1)[0])
        _record(StoryEvent.Kind.SPLIT, story, offshoot, editor_id)
        return _transfer(chosen, story, offshoot)


def move(story_id: int, articles: Collection[int], target_id: int, editor_id: int | None) -> Story:
    """Move these articles, with their reprints, to another story, and return that."""
    with changes.writing():
        story, target = _two(story_id, target_id)
        _record(StoryEvent.Kind.MOVE, story, target, editor_id)
        return _transfer(_chosen(story, articles), story, target)


def _transfer(chosen: dict[date, np.ndarray], story: Story, target: Story) -> Story:
    for day, articles in chosen.items():
        changes.relabel(day, articles, target.id)
    changes.settle(story.id, target.id)
    return changes.current(target.id)


def _chosen(story: Story, articles: Collection[int]) -> dict[date, np.ndarray]:
    members = changes.members(story)
    original = {
        article: reprint_of or article
        for entries in members.values()
        for article, reprint_of in entries[["id", "reprint_of"]].tolist()
    }
    if not articles:
        raise ValidationError(_("Tick at least one article."))
    if not original.keys() >= set(articles):
        raise ValidationError(_("An article that you ticked is no longer in this story."))
    originals = {original[article] for article in articles}
    wanted = [article for article, first in original.items() if first in originals]
    found = {day: np.intersect1d(entries["id"], wanted) for day, entries in members.items()}
    return {day: ids for day, ids in found.items() if len(ids)}


def _count(days: dict[date, np.ndarray]) -> int:
    return sum(map(len, days.values()))


def _two(story_id: int, other_id: int) -> tuple[Story, Story]:
    story, other = _curated(story_id), _curated(other_id)
    if story == other:
        raise ValidationError(_("That is this same story. Choose another."))
    if story.is_dated != other.is_dated:
        raise ValidationError(_("Articles without a date cannot join a dated story."))
    return story, other


def _curated(story_id: int) -> Story:
    story = Story.objects.survivors([story_id]).get(story_id)
    if story is None:
        raise ValidationError(_("There is no story number %(id)s.") % {"id": story_id})
    story.curated = True
    story.save(update_fields=["curated"])
    return story


def _record(
    kind: str, story: Story, other: Story | None, editor_id: int | None, moved: Collection[int] = ()
) -> None:
    StoryEvent.objects.create(
        kind=kind,
        story=story,
        other=other,
        articles=list(moved),
        day=clock.today(),
        by_editor=True,
        editor_id=editor_id,
    )
    if other:
        STAGE.outdate_readers({*story.days, *other.days})
