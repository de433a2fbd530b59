"""A story, named by its number or by its page's address as copied from the browser."""

import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from analytics.models import Story

STORY_NUMBER = re.compile(r"(?:#|.*/stories/)?([0-9]{1,9})/?(?:[?#].*)?")


class StoryField(forms.CharField):
    def clean(self, value: Any) -> Story | None:
        if not (text := super().clean(value)):
            return None
        number = STORY_NUMBER.fullmatch(text)
        for story in Story.objects.survivors([int(number[1])] if number else []).values():
            return story
        raise ValidationError(_("There is no story with this number or address."))
