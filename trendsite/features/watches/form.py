"""Checks what a user asks a watch to do."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.models import User
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from analytics.findings.search.language import MAX_LENGTH
from analytics.findings.search.matching import parse
from analytics.store.scope import QueryError
from common import clock, guards
from common.text import storable
from crawler.models import Source
from trendsite.accounts.one_at_a_time import one_at_a_time
from trendsite.alerts import outbox
from trendsite.models import Watch
from trendsite.web.provenance import category_labels
from trendsite.web.scope_form import PROVINCES_IN_ORDER
from trendsite.web.search_form import FIELDS
from trendsite.web.wording import TONE_LABELS

WHAT_IS_WATCHED = {
    "query",
    "searched",
    "sources",
    "categories",
    "without",
    "provinces",
    "tones",
    "promotion",
    "kind",
}

PROMOTION = [("", _("Include")), (False, _("Leave out")), (True, _("Only promotion"))]
KINDS_EXPLAINED = {
    Watch.Kind.STORIES: _("Once for each event or development. Repeats are added under its alert."),
    Watch.Kind.ARTICLES: _("An alert for each match, repeats and digests too."),
    Watch.Kind.BAD: _(
        "Each new event that is guessed to be bad news. The other matches are only listed."
    ),
    Watch.Kind.BURSTS: _("Once, when the search rises well above its usual rate."),
}


def _ticks(label: Any) -> forms.Field:
    return forms.TypedMultipleChoiceField(
        label=label, coerce=int, required=False, widget=forms.CheckboxSelectMultiple
    )


class WatchForm(forms.ModelForm):
    query = forms.CharField(
        label=_("Words to search for"),
        max_length=MAX_LENGTH,
        widget=forms.SearchInput({"lang": "vi"}),
    )
    searched = forms.ChoiceField(label=_("Where to look"), choices=FIELDS)
    sources = _ticks(_("Outlets"))
    categories = _ticks(_("Categories"))
    without = _ticks(_("Leave out"))
    provinces = forms.MultipleChoiceField(
        label=_("Provinces"),
        choices=[(name, name) for name in PROVINCES_IN_ORDER],
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    tones = forms.MultipleChoiceField(
        label=_("Tone"), choices=TONE_LABELS, required=False, widget=forms.CheckboxSelectMultiple
    )
    promotion = forms.NullBooleanField(
        label=_("Promotion"), widget=forms.RadioSelect(choices=PROMOTION)
    )

    class Meta:
        model = Watch
        fields = [
            "query",
            "searched",
            "sources",
            "categories",
            "without",
            "provinces",
            "tones",
            "promotion",
            "kind",
            "by_mail",
            "webhook",
            "name",
        ]
        widgets = {"kind": forms.RadioSelect, "webhook": forms.URLInput}

    def __init__(self, owner: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.instance.owner = owner
        self._offer("sources", list(Source.objects.values_list("id", "name")))
        for name in ("categories", "without"):
            self._offer(name, list(category_labels().items()))
        self.can_mail = outbox.can_mail(owner)
        self.fields["by_mail"].disabled = not (self.can_mail or self.instance.by_mail)

    def kinds(self) -> list[tuple[Any, Any]]:
        """Pairs each kind's radio button with what it means."""
        return [(option, KINDS_EXPLAINED[option.data["value"]]) for option in self["kind"]]

    def is_filtered(self) -> bool:
        ticks = ("sources", "categories", "without", "provinces", "tones")
        return any(self[name].value() for name in ticks) or self["promotion"].value() not in (
            None,
            "",
        )

    def _offer(self, name: str, choices: list[tuple[int, Any]]) -> None:
        # A deleted one stays ticked, or saving again would widen the watch to all.
        deleted = sorted(set(getattr(self.instance, name)) - dict(choices).keys())
        choices += [(id, _("(deleted)")) for id in deleted]
        self.fields[name].choices = choices  # type: ignore[attr-defined]

    def clean_query(self) -> str:
        try:
            return parse(_line(self.cleaned_data["query"])).text
        except QueryError as error:
            raise forms.ValidationError(str(error)) from None

    def clean_without(self) -> list[int]:
        left_out = self.cleaned_data["without"]
        if set(left_out).intersection(self.cleaned_data.get("categories", ())):
            raise forms.ValidationError(_("A category cannot be both chosen and left out."))
        return left_out

    def clean_kind(self) -> str:
        kind, tones = self.cleaned_data["kind"], self.cleaned_data.get("tones")
        if kind == Watch.Kind.BAD and tones and "bad" not in tones:
            raise forms.ValidationError(_("The tones that you ticked leave out all bad news."))
        return kind

    def clean_name(self) -> str:
        return _line(self.cleaned_data["name"])

    def clean_webhook(self) -> str:
        """Checks the address. Where its name leads can change, so each delivery judges that."""
        address = self.cleaned_data["webhook"]
        try:
            if address:
                guards.check_address(address)
        except guards.Blocked as error:
            raise forms.ValidationError(str(error)) from None
        return address

    def save(self, commit: bool = True) -> Watch:
        watch = self.instance
        watch.language = get_language() or settings.LANGUAGE_CODE
        if not watch.pk or (watch.since and WHAT_IS_WATCHED.intersection(self.changed_data)):
            watch.since = clock.now()
        if watch.pk and "webhook" in self.changed_data:
            # What waited for the old address goes to the new one at once.
            watch.deliveries.filter(due__isnull=False).exclude(error="").update(due=clock.now())
        with one_at_a_time(watch.owner):
            return self._same_watch() or super().save(commit)

    def _same_watch(self) -> Watch | None:
        """Finds a running watch that this new one would only repeat, as after a double click."""
        if self.instance.pk:
            return None
        fields = {name: getattr(self.instance, name) for name in self.Meta.fields}
        return self.instance.owner.watches.filter(**fields).exclude(since=None).first()


def _line(text: str) -> str:
    return " ".join(storable(text).split())
