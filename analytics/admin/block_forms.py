"""The forms for a blocking rule, and for checking an address or a text."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from analytics.admin.story_field import StoryField
from analytics.findings.blocks import matches
from analytics.findings.keywords.queries import stored_keyword
from analytics.findings.stories.headlines import shown_articles
from analytics.models import BlockRule, Story
from analytics.store import table
from analytics.store.scope import QueryError
from analytics.store.story_columns import in_story, story_columns
from analytics.text.spelling import normalise
from crawler.outlets.fields import MAX_LENGTHS

Kind = BlockRule.Kind

HINTS = {
    Kind.KEYWORD: _("The articles that the keyword’s page counts, under any of its aliases."),
    Kind.PHRASE: _("These syllables in this order and with these accents, in either case."),
    Kind.SEARCH: _('As in the search box: "cá độ" OR "lô đề" NOT "công an".'),
    Kind.ADDRESS: _("An article, a part of a site or a whole site, and all that lies under it."),
    Kind.CATEGORY: _("Whether the outlet, an editor or the classifier gave it."),
    Kind.STORY: _("Its number, or the address of its page. Later articles are included."),
    Kind.THEME: _("The articles whose main theme it is."),
}
HEADLINE_LENGTH = 150


class RuleForm(forms.ModelForm):
    story = StoryField(label=_("Story"), required=False, max_length=MAX_LENGTHS["url"])

    class Meta:
        model = BlockRule
        fields = ["allows", "kind", "text", "place", *BlockRule.naming_fields(), "reason"]
        widgets = {"allows": forms.RadioSelect, "kind": forms.RadioSelect}

    def subject_fields(self) -> list[tuple[forms.BoundField, str]]:
        """Each with the kinds of rule that use it."""
        return [(self[name], " ".join(kinds)) for name, kinds in _used_by().items()]

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if (kind := values.get("kind")) is None:
            return values
        for name, kinds in _used_by().items():
            if kind not in kinds:  # what was typed before another kind was chosen
                self.errors.pop(name, None)
                values[name] = BlockRule._meta.get_field(name).get_default()  # type: ignore[union-attr]
        subject = "text" if kind in BlockRule.WRITTEN else kind
        if self.errors:
            return values
        if not values[subject]:
            raise ValidationError({subject: forms.Field.default_error_messages["required"]})
        try:
            values["text"] = _text_of(BlockRule(**values))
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


def _used_by() -> dict[str, tuple[str, ...]]:
    naming = {name: (name,) for name in BlockRule.naming_fields()}
    return {"text": BlockRule.WRITTEN, "place": BlockRule.SEARCHED, **naming}


def _text_of(rule: BlockRule) -> str:
    """As it is kept. A story's is a headline, by which the list and the log can tell it."""
    if rule.kind == Kind.ADDRESS:
        return matches.clean_address(rule.text)
    if rule.story:
        return _headline(rule.story)[:HEADLINE_LENGTH]
    rule.text = " ".join(normalise(rule.text).split())
    if rule.kind in BlockRule.SEARCHED:
        matches.query_of(rule)
    elif rule.kind == Kind.KEYWORD:
        if not (keyword := stored_keyword(rule.text)):
            raise ValidationError(_("No article has this as a keyword. Choose “Exact phrase”."))
        return keyword.text
    return rule.text


def _headline(story: Story) -> str:
    articles = table.unmasked_on(set(story.days))
    articles = articles.where(in_story(articles, story.pk))
    if story.name or not len(articles):
        return story.name
    central = articles.id[story_columns(articles).centrality.argmax()]
    return shown_articles([int(central)])[central].title
