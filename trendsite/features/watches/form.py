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

WHAT_IS_WATCHED = {"query", "searched", "sources", "categories", "without", "provinces", "kind"}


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

    class Meta:
        model = Watch
        fields = [
            "query",
            "searched",
            "sources",
            "categories",
            "without",
            "provinces",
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
