"""A story or a storyline, named by its number or by its page's address."""

import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from analytics.findings.storylines.models import Storyline
from analytics.findings.storylines.queries import current
from analytics.models import Story

NUMBER = r"(?:#|.*/%s/)?([0-9]{1,9})/?(?:[?#].*)?"
STORY_NUMBER, STORYLINE_NUMBER = (re.compile(NUMBER % page) for page in ("stories", "storylines"))


class StoryField(forms.CharField):
    def clean(self, value: Any) -> Story | None:
        if not (text := super().clean(value)):
            return None
        number = STORY_NUMBER.fullmatch(text)
        for story in Story.objects.survivors([int(number[1])] if number else []).values():
            return story
        raise ValidationError(_("There is no story with this number or address."))


class StorylineField(forms.CharField):
    def clean(self, value: Any) -> Storyline | None:
        if not (text := super().clean(value)):
            return None
        number = STORYLINE_NUMBER.fullmatch(text)
        if storyline := current(int(number[1]) if number else 0):
            return storyline
        raise ValidationError(_("There is no storyline with this number or address."))
