"""Shows and handles the editors' forms for a storyline."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required, permission_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from analytics.admin.story_field import StoryField, StorylineField
from analytics.findings.storylines import contents, editing, queries
from analytics.findings.storylines.columns import storyline_groups
from analytics.findings.storylines.models import Storyline
from analytics.findings.storylines.queries import StorylineArticles
from analytics.store import table
from trendsite.features.stories.feature import find_story
from trendsite.features.storylines.feature import feature, find_storyline
from trendsite.web import page, wording

STORIES_A_PAGE = 100
NEIGHBOURS = 20
MOST_ADDED = 50

for_editors = permission_required("analytics.change_storyline", raise_exception=True)


@feature.page("storylines/<int:storyline_id>/edit/", "edit_storyline")
@login_required
@for_editors
def edit_storyline(request: HttpRequest, storyline_id: int) -> HttpResponseBase:
    storyline = find_storyline(storyline_id)
    if request.method != "POST":
        return _forms(request, storyline)
    try:
        if request.POST.get("action") == "merge" and not request.POST.get("confirmed"):
            return _confirm_merge(request, storyline)
        changed, done = _apply(request, storyline.id)
    except ValidationError as error:
        messages.error(request, " ".join(error.messages))
        return _forms(request, storyline, status=400)
    messages.success(request, done)
    return redirect("storyline", changed.id)


@feature.page("stories/<int:story_id>/join/", "join_storyline")
@require_POST
@login_required
@for_editors
def join_storyline(request: HttpRequest, story_id: int) -> HttpResponseBase:
    story = find_story(story_id)
    try:
        editing.add(_named(request.POST.get("storyline", "")).id, [story.id], request.user.pk)
    except ValidationError as error:
        messages.error(request, " ".join(error.messages))
    else:
        messages.success(request, _("The story is now in that storyline."))
    return redirect("story", story.id)


def _forms(request: HttpRequest, storyline: Storyline, status: int = 200) -> HttpResponseBase:
    """Shows them. After a mistake, they keep what was typed and ticked."""
    found = queries.one_storyline(storyline.id)
    stories = [story for story in found.stories() if story] if found else []
    listed = page.paginate(request, stories, STORIES_A_PAGE)
    context = {
        "id": storyline.id,
        "storyline": found,
        "name": storyline.name if found and found.name == storyline.name else "",
        "page": listed,
        "members": contents.members(found, list(listed)) if found else [],
        "neighbours": _neighbours(found) if found else {},
        "ticked": request.POST.getlist("story"),
        "merged": list(editing.merges_to_undo(storyline)),
        "history": editing.history(storyline),
    }
    return render(request, "storylines/edit.html", context, status=status)


def _neighbours(found: StorylineArticles) -> dict[int, str]:
    """Names the largest other storylines of its days, since one of them is the likeliest merge."""
    largest = [id for id in storyline_groups(table.load(found.scope)) if id != found.id]
    return queries.names(largest[:NEIGHBOURS])


def _confirm_merge(request: HttpRequest, storyline: Storyline) -> HttpResponseBase:
    other = _named(request.POST.get("other", ""))
    if other == storyline:
        raise ValidationError(_("That is this same storyline. Choose another."))
    ids = [storyline.id, other.id]
    shown = queries.storylines(ids)
    context = {"id": storyline.id, "other": other.id, "pair": [(id, shown.get(id)) for id in ids]}
    return render(request, "storylines/merge.html", context)


def _apply(request: HttpRequest, storyline: int) -> tuple[Storyline, str]:
    values, editor = request.POST, request.user.pk
    ticked = [forms.IntegerField().clean(value) for value in values.getlist("story")]
    match values.get("action"):
        case "rename":
            name = forms.CharField(required=False).clean(values.get("name"))
            renamed = editing.rename(storyline, name, editor)
            is_shown = renamed.name in ("", queries.names([storyline]).get(storyline))
            return renamed, wording.name_saved(is_shown)
        case "merge":
            other = _named(values.get("other", "")).id
            return editing.merge(storyline, other, editor), _("The two storylines are now one.")
        case "undo":
            other = forms.IntegerField().clean(values.get("absorbed"))
            parted = editing.undo_merge(storyline, other, editor)
            return parted, _("This is a storyline of its own again.")
        case "split":
            return editing.split(storyline, ticked, editor), _("This is the new storyline.")
        case "remove":
            return editing.remove(storyline, ticked, editor), _("The stories were taken out.")
        case "add":
            stories = _stories(values.get("stories", ""))
            return editing.add(storyline, stories, editor), _("The stories are now here.")
    raise ValidationError(_("Choose what to do: rename, merge, split, add or remove."))


def _named(text: str) -> Storyline:
    if storyline := StorylineField(required=False).clean(text):
        return storyline
    raise ValidationError(_("Give the storyline’s number, or paste its address."))


def _stories(text: str) -> list[int]:
    named = text.replace(",", " ").split()
    if not 0 < len(named) <= MOST_ADDED:
        problem = _("Give the numbers or addresses of 1 to %(most)d stories.")
        raise ValidationError(problem % {"most": MOST_ADDED})
    return [story.id for one in named if (story := StoryField().clean(one))]
