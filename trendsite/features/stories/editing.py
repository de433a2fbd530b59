"""Handles the editors' forms on a story's page."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required, permission_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from analytics.admin.story_field import StoryField
from analytics.findings.stories import editing
from analytics.findings.stories.one_story import articles_of
from analytics.models import Story
from analytics.models.stories import NAME_LENGTH
from analytics.store.visible import visible_names
from trendsite.features.stories.feature import feature, find_story
from trendsite.web import page, wording
from trendsite.web.parameters import LARGEST_ID


@feature.page("stories/<int:story_id>/edit/", "edit_story")
@require_POST
@login_required
@permission_required("analytics.change_story", raise_exception=True)
def edit_story(request: HttpRequest, story_id: int) -> HttpResponseBase:
    story = find_story(story_id)
    try:
        if request.POST.get("action") == "merge" and not request.POST.get("confirmed"):
            return _confirm_merge(request, story)
        story, done = _apply(request, story.id)
    except ValidationError as error:
        messages.error(request, " ".join(error.messages))
    else:
        messages.success(request, done)
    return redirect("story", story.id)


def _confirm_merge(request: HttpRequest, story: Story) -> HttpResponseBase:
    other = find_story(_story_id(request.POST.get("other", "")))
    if other == story:
        raise ValidationError(_("That is this same story. Choose another."))
    pair = [
        (found.story, found.headline() if len(found.articles) else None, len(found.articles))
        for found in map(articles_of, (story, other))
    ]
    return page.show(request, "stories/merge.html", {"story": story, "other": other, "pair": pair})


def _apply(request: HttpRequest, story: int) -> tuple[Story, str]:
    values, editor = request.POST, request.user.pk
    articles = [forms.IntegerField().clean(value) for value in values.getlist("article")]
    match values.get("action"):
        case "rename":
            name = forms.CharField(max_length=NAME_LENGTH, required=False).clean(values.get("name"))
            renamed = editing.rename(story, " ".join(name.split()), editor)
            return renamed, wording.name_saved(not renamed.name or story in visible_names([story]))
        case "merge":
            other = _story_id(values.get("other", ""))
            return editing.merge(story, other, editor), _("The two stories are now one.")
        case "undo":
            other = forms.IntegerField(max_value=LARGEST_ID).clean(values.get("other"))
            return editing.undo_merge(story, other), _("This is a story of its own again.")
        case "split":
            return editing.split(story, articles, editor), _("This is the new story.")
        case "move":
            other = _story_id(values.get("other", ""))
            return editing.move(story, articles, other, editor), _("The articles are now here.")
    raise ValidationError(_("Choose what to do: rename, merge, split or move."))


def _story_id(text: str) -> int:
    if story := StoryField(required=False).clean(text):
        return story.id
    raise ValidationError(_("Give the other story’s number, or paste its address."))
