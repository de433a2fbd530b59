"""The forms for a blocking rule, and for checking an address or a text."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from analytics.admin.story_field import StoryField, StorylineField
from analytics.findings.blocks import matches
from analytics.models import BlockRule
from analytics.store import block_kinds
from analytics.store.scope import QueryError
from analytics.text.spelling import normalise
from crawler.outlets.fields import MAX_LENGTHS


class RuleForm(forms.ModelForm):
    story = StoryField(label=_("Story"), required=False, max_length=MAX_LENGTHS["url"])
    storyline = StorylineField(label=_("Storyline"), required=False, max_length=MAX_LENGTHS["url"])

    class Meta:
        model = BlockRule
        fields = ["allows", "kind", "text", "place", *BlockRule.naming_fields(), "reason"]
        widgets = {"allows": forms.RadioSelect, "kind": forms.RadioSelect}

    def subject_fields(self) -> list[tuple[forms.BoundField, str]]:
        """The fields that say what a rule is about, each with the kinds of rule that use it."""
        return [(self[name], " ".join(kinds)) for name, kinds in _used_by().items()]

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if (kind := values.get("kind")) is None:
            return values
        for name, kinds in _used_by().items():
            if kind not in kinds:  # what was typed before another kind was chosen
                self.errors.pop(name, None)
                values[name] = BlockRule._meta.get_field(name).get_default()  # type: ignore[union-attr]
        subject = "text" if kind in block_kinds.written() else kind
        if self.errors:
            return values
        if not values[subject]:
            raise ValidationError({subject: forms.Field.default_error_messages["required"]})
        try:
            if kind != "address":
                values["text"] = " ".join(normalise(values["text"]).split())
            values["text"] = block_kinds.declared()[kind].clean(BlockRule(**values))
        except (QueryError, ValidationError) as error:
            raise ValidationError({"text": error.args[0]}) from None
        for twin in matches.twins(BlockRule(pk=self.instance.pk, **values)):
            raise ValidationError(_("There is already a rule for this: %s") % twin)
        return values


class CheckForm(forms.Form):
    address = forms.CharField(label=_("Address"), required=False)
    title = forms.CharField(label=_("Title"), required=False)
    body = forms.CharField(label=_("Text"), required=False, widget=forms.Textarea({"rows": 6}))
    # With these, a page that has been read is not fetched again when a rule is made of it.
    lead = forms.CharField(required=False, widget=forms.HiddenInput)
    section = forms.CharField(required=False, widget=forms.HiddenInput)

    def clean(self) -> None:
        given = {name for name, value in self.cleaned_data.items() if value}
        if "address" in given and given & {"title", "body"} and "always" not in self.data:
            raise ValidationError(_("Give an address or a text, not both."))


def _used_by() -> dict[str, list[str]]:
    """For each field of a rule, the kinds that use it."""
    naming = {name: [name] for name in BlockRule.naming_fields()}
    placed = [name for name, kind in block_kinds.declared().items() if kind.has_place]
    return {"text": block_kinds.written(), "place": placed, **naming}
