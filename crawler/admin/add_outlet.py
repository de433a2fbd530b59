"""Adding an outlet: paste an address, look at the preview, map its sections, save."""

from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib import admin, messages
from django.core import signing
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from crawler import adding
from crawler.admin.parts import admin_page
from crawler.models import Category, Source
from crawler.models.pages import MAX_ADDRESS
from crawler.outlets import OUTLETS

if TYPE_CHECKING:
    from crawler.spiders.preview import Preview

SALT = "outlet preview"


class AddressForm(forms.Form):
    address = forms.URLField(
        label=_("Address of the site or of a feed"),
        max_length=MAX_ADDRESS,
        assume_scheme="https",
        widget=forms.TextInput({"class": "vURLField", "autofocus": True}),
    )


class OutletForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=100)
    feeds_only = forms.BooleanField(
        label=_("Feeds only"),
        required=False,
        help_text=Source._meta.get_field("feeds_only").help_text,
    )
    feeds = forms.MultipleChoiceField(
        widget=forms.CheckboxSelectMultiple, error_messages={"required": _("Choose a feed.")}
    )

    def __init__(self, offer: adding.Offer, data: Any = None) -> None:
        self.offer = offer
        self.preview = offer.preview
        source = offer.source
        initial = {"name": source.name, "feeds_only": source.feeds_only, "feeds": offer.feeds}
        super().__init__(data, initial=initial)
        # An import names a source after its host. Any other name is somebody's choice.
        self.fields["name"].disabled = offer.exists and source.name != source.host
        self.fields["feeds_only"].disabled = source.feeds_only
        self.fields["feeds"].choices = [(f["url"], f["url"]) for f in self.preview["feeds"]]  # type: ignore[attr-defined]
        for place, (section, category) in enumerate(offer.categories.items()):
            self.fields[f"section{place}"] = forms.ModelChoiceField(
                Category.objects.all(),
                label=section,
                required=False,
                empty_label=_("Uncategorised"),
                initial=category,
            )

    def clean_feeds_only(self) -> bool:
        try:
            self.offer.check(self.cleaned_data["feeds_only"])
        except adding.NotAdded as error:
            raise forms.ValidationError(list(error.args)) from error
        return self.cleaned_data["feeds_only"]

    def feed_rows(self) -> list[Any]:
        return list(zip(self["feeds"], self.preview["feeds"], strict=True))

    def section_fields(self) -> list[forms.BoundField]:
        return [self[f"section{place}"] for place in range(len(self.offer.categories))]

    def save(self) -> Source:
        chosen, offer = self.cleaned_data, self.offer
        offer.source.name, offer.feeds = chosen["name"], chosen["feeds"]
        offer.categories = {str(f.label): chosen[f.name] for f in self.section_fields()}
        return offer.accept(chosen["feeds_only"])


def add_outlet(request: HttpRequest, model_admin: admin.ModelAdmin) -> HttpResponse:
    address_form = AddressForm(request.POST if "address" in request.POST else None)
    form = None
    if "preview" in request.POST:
        form = OutletForm(adding.Offer(_unsigned(request.POST["preview"])), request.POST)
        if form.is_valid():
            source = form.save()
            model_admin.log_addition(request, source, [{"added": {}}])
            messages.success(request, _("%(name)s is saved and switched on.") % {"name": source})
            return redirect("admin:crawler_source_changelist")
    elif address_form.is_valid():
        address = address_form.cleaned_data["address"]
        if shipped := adding.shipped_source_at(address):
            messages.info(request, _("%(name)s is already a source.") % {"name": shipped})
            return redirect("admin:crawler_source_change", shipped.id)
        try:
            form = OutletForm(adding.look_at(address))
        except adding.NotAdded as error:
            address_form.add_error("address", forms.ValidationError(list(filter(None, error.args))))
    context = {
        "address_form": address_form,
        "form": form,
        "signed_preview": form and signing.dumps(form.preview, salt=SALT, compress=True),
        "terms": form and [gettext(text) for text in OUTLETS[form.offer.source.parser].terms],
    }
    return admin_page(
        model_admin, request, "crawler/source/add_outlet", _("Add an outlet"), **context
    )


def _unsigned(text: str) -> "Preview":
    try:
        return signing.loads(text, salt=SALT)
    except signing.BadSignature as error:
        raise BadRequest("The preview was altered") from error
