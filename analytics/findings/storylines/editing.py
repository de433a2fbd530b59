"""What editors do to storylines. Their changes hold, whatever the stage finds later.

Each function takes the id of the editor, and raises ValidationError with a message for them.
"""

from collections.abc import Collection, Sequence

import numpy as np
from django.core.exceptions import ValidationError
from django.db.models import Max
from django.utils.translation import gettext as _

from analytics.findings.storylines import changes
from analytics.findings.storylines.columns import REACH, as_changes, storyline_column
from analytics.findings.storylines.models import (
    CHANGE_COLUMNS,
    DayStorylines,
    Storyline,
    StorylineEdit,
    redirects,
)
from analytics.findings.storylines.queries import LARGEST_ID, current
from analytics.methods.ids import among
from analytics.models import Story
from analytics.models.stories import ALWAYS, NAME_LENGTH
from analytics.store import table
from analytics.store.story_columns import story_columns
from analytics.store.table import ArticleTable
from common import clock

Kind = StorylineEdit.Kind


def rename(storyline_id: int, name: str, editor_id: int | None) -> Storyline:
    """Names a storyline. An empty name gives it a name from its articles again."""
    name = " ".join(name.split())
    if len(name) > NAME_LENGTH:
        raise ValidationError(_("A name has at most %(most)s characters.") % {"most": NAME_LENGTH})
    with changes.writing():
        storyline = _curated(storyline_id)
        storyline.name = name
        storyline.save(update_fields=["name"])
        return _record(Kind.RENAME, storyline, editor_id)


def merge(storyline_id: int, other_id: int, editor_id: int | None) -> Storyline:
    """Merges two storylines, and returns the older, to which the other now redirects."""
    with changes.writing():
        one, another = _curated(storyline_id), _curated(other_id)
        if one == another:
            raise ValidationError(_("That is this same storyline. Choose another."))
        kept = [_kept(one), _kept(another)]  # under their own ids, for an undo
        survivor, absorbed = changes.merge(one, another, on=ALWAYS)
        return _record(Kind.MERGE, survivor, editor_id, kept, other=absorbed)


def merges_to_undo(storyline: Storyline) -> dict[int, StorylineEdit]:
    """The editors' merges that still stand, by the id of the storyline that each absorbed."""
    return {
        edit.other.id: edit
        for edit in history(storyline)
        if edit.kind == Kind.MERGE
        and edit.other
        and (edit.other.merged_into_id, edit.other.merged_on) == (edit.storyline_id, ALWAYS)
    }


def undo_merge(storyline_id: int, other_id: int, editor_id: int | None) -> Storyline:
    """Gives the absorbed storyline its address and stories back. Later stories stay behind."""
    with changes.writing():
        storyline = _curated(storyline_id)
        edit = merges_to_undo(storyline).get(other_id)
        if not edit or not (other := edit.other):
            raise ValidationError(_("That merge has already been undone."))
        members = _members(storyline)
        story = story_columns(members).story
        had = among(members.id, edit.kept["id"][edit.kept["storyline"] == other.id])
        theirs = among(story, story[had])
        if theirs.all() or not theirs.any():
            raise ValidationError(_("The two can no longer be told apart. Split it instead."))
        Storyline.objects.filter(id=other.id).update(merged_into=None, merged_on=None)
        Storyline.objects.filter(id=storyline.id, name=other.name).update(name="")
        kept = [as_changes(members.id, storyline.id), _given(members.where(theirs), other)]
        _record(Kind.SPLIT, storyline, editor_id, kept, other=other)
        other.refresh_from_db()
        return other


def split(storyline_id: int, stories: Collection[int], editor_id: int | None) -> Storyline:
    """Makes these stories a storyline of their own, and returns it."""
    with changes.writing():
        storyline = _curated(storyline_id)
        chosen = _leaving(storyline, stories)
        opened = max(chosen.span()[0], storyline.opened)
        offshoot = _curated(changes.open_storyline(opened, chosen.id).id)
        kept, moved = [_kept(storyline)], [_given(chosen, offshoot)]
        _record(Kind.SPLIT, storyline, editor_id, kept, moved, offshoot)
        offshoot.refresh_from_db()
        return offshoot


def add(storyline_id: int, stories: Collection[int], editor_id: int | None) -> Storyline:
    """Puts these stories in the storyline, and so takes them out of any other."""
    with changes.writing():
        storyline, chosen = _curated(storyline_id), _articles_of(stories)
        others = set(storyline_column(chosen).tolist()) - {0, storyline.id}
        _record(Kind.ADD, storyline, editor_id, [_kept(storyline)], [_given(chosen, storyline)])
        # The address of a storyline that lost its last story must still lead to that story.
        for other in Storyline.objects.filter(id__in=others):
            if not len(_members(other)):
                other.name = storyline.name
                storyline = changes.merge(storyline, other, on=ALWAYS)[0]
        return storyline


def remove(storyline_id: int, stories: Collection[int], editor_id: int | None) -> Storyline:
    """Takes these stories out. They are then in no storyline, until an editor adds them to one."""
    with changes.writing():
        storyline = _curated(storyline_id)
        removed = as_changes(_leaving(storyline, stories).id, 0)
        return _record(Kind.REMOVE, storyline, editor_id, [_kept(storyline)], [removed])


def history(storyline: Storyline) -> list[StorylineEdit]:
    """What editors did to it and to the storylines merged into it, oldest first."""
    family = [storyline.id, *(old for old, new in redirects().items() if new == storyline.id)]
    edits = StorylineEdit.objects.select_related("editor", "other").order_by("id")
    return list(edits.filter(storyline__in=family) | edits.filter(other__in=family))


def _curated(storyline_id: int) -> Storyline:
    storyline = current(storyline_id)
    if storyline is None:
        raise ValidationError(_("There is no storyline number %(id)s.") % {"id": storyline_id})
    storyline.curated = True
    storyline.save(update_fields=["curated"])
    return storyline


def _members(storyline: Storyline) -> ArticleTable:
    around = table.unmasked_days(storyline.first_day, storyline.last_day)
    return around.where(storyline_column(around) == storyline.id)


def _articles_of(story_ids: Collection[int]) -> ArticleTable:
    if not story_ids:
        raise ValidationError(_("Tick at least one story."))
    stories = Story.objects.survivors(id for id in story_ids if 0 < id <= LARGEST_ID)
    if unknown := set(story_ids) - stories.keys():
        raise ValidationError(_("There is no story number %(id)s.") % {"id": min(unknown)})
    if not all(story.is_dated for story in stories.values()):
        raise ValidationError(_("A story without a date cannot join a storyline."))
    around = table.unmasked_on({day for story in stories.values() for day in story.days})
    wanted = np.array([story.id for story in stories.values()])
    return around.where(among(story_columns(around).story, wanted))


def _leaving(storyline: Storyline, stories: Collection[int]) -> ArticleTable:
    chosen, members = _articles_of(stories), _members(storyline)
    inside = story_columns(members).story
    if not len(chosen) or not among(story_columns(chosen).story, inside).all():
        raise ValidationError(_("A story that you ticked is no longer in this storyline."))
    if among(members.id, chosen.id).all():
        raise ValidationError(_("Leave at least one story in this storyline."))
    return chosen


def _kept(storyline: Storyline) -> np.ndarray:
    return as_changes(_members(storyline).id, storyline.id)


def _given(articles: ArticleTable, storyline: Storyline) -> np.ndarray:
    if len(articles):
        changes.reach({storyline.id: articles.span()})
    return as_changes(articles.id, storyline.id)


def _record(
    kind: str,
    storyline: Storyline,
    editor_id: int | None,
    kept: Sequence[np.ndarray] = (),
    moved: Sequence[np.ndarray] = (),
    other: Storyline | None = None,
) -> Storyline:
    nothing = np.zeros(0, CHANGE_COLUMNS)
    settled = DayStorylines.objects.filter(day__lte=storyline.last_day + REACH)
    StorylineEdit.objects.create(
        kind=kind,
        storyline=storyline,
        other=other,
        pins=np.concatenate([nothing, *moved]),
        kept=np.concatenate([nothing, *kept]),
        kept_from=settled.aggregate(last=Max("day"))["last"] or storyline.last_day,
        day=clock.today(),
        editor_id=editor_id,
    )
    storyline.refresh_from_db()
    return storyline
