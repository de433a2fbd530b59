"""The editors' forms on a story's page."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required, permission_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from analytics.admin.story_field import StoryField
from analytics.findings.stories import editing
from analytics.models import Story
from analytics.models.stories import NAME_LENGTH
from trendsite.features.stories.feature import feature, find_story


@feature.page("stories/<int:story_id>/edit/", "edit_story")
@require_POST
@login_required
@permission_required("analytics.change_story", raise_exception=True)
def edit_story(request: HttpRequest, story_id: int) -> HttpResponse:
    story = find_story(story_id)
    try:
        story, done = _apply(request, story.id)
    except ValidationError as error:
        messages.error(request, " ".join(error.messages))
    else:
        messages.success(request, done)
    return redirect("story", story.id)


def _apply(request: HttpRequest, story: int) -> tuple[Story, str]:
    values, editor = request.POST, request.user.pk
    articles = [forms.IntegerField().clean(value) for value in values.getlist("article")]
    match values.get("action"):
        case "rename":
            name = forms.CharField(max_length=NAME_LENGTH, required=False).clean(values.get("name"))
            return editing.rename(story, " ".join(name.split()), editor), _("The name is saved.")
        case "merge":
            other = _story_id(values.get("other", ""))
            return editing.merge(story, other, editor), _("The two stories are now one.")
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
