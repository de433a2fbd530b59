"""Adding an outlet: paste an address, look at the preview, map its sections, save."""

from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib import admin, messages
from django.core import signing
from django.core.exceptions import BadRequest
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from crawler import process
from crawler.admin.parts import admin_page
from crawler.lookup import source_on
from crawler.models import Category, Feed, Section, Source
from crawler.models.pages import MAX_ADDRESS
from crawler.outlets import OUTLETS, addresses, parser_for_host
from crawler.sections import category_for

if TYPE_CHECKING:
    from crawler.spiders.preview import Preview

DEADLINE_SECONDS = 60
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

    def __init__(self, preview: "Preview", data: Any = None) -> None:
        self.preview = preview
        self.existing = source_on(preview["host"])
        self.parser = parser_for_host(preview["host"])
        name = self.existing or OUTLETS[self.parser].name or preview["host"]
        working = [feed["url"] for feed in preview["feeds"] if not feed["error"]]
        super().__init__(data, initial={"name": name, "feeds": working})
        self.fields["feeds"].choices = [(f["url"], f["url"]) for f in preview["feeds"]]  # type: ignore[attr-defined]
        known = self.existing.sections.select_related("category") if self.existing else []
        mapped = {section.name: section.category for section in known}
        for place, section in enumerate(preview["sections"]):
            self.fields[f"section{place}"] = forms.ModelChoiceField(
                Category.objects.all(),
                label=section,
                required=False,
                empty_label=_("Uncategorised"),
                initial=mapped[section] if section in mapped else category_for(section),
            )

    def feed_rows(self) -> list[Any]:
        return list(zip(self["feeds"], self.preview["feeds"], strict=True))

    def section_fields(self) -> list[forms.BoundField]:
        return [self[f"section{place}"] for place in range(len(self.preview["sections"]))]

    @transaction.atomic
    def save(self) -> Source:
        chosen = self.cleaned_data
        source = self.existing or Source(host=self.preview["host"], parser=self.parser)
        source.name, source.feeds_only, source.paused = chosen["name"], chosen["feeds_only"], False
        source.requested = True
        source.save()
        for feed in self.preview["feeds"]:
            if feed["url"] in chosen["feeds"]:
                section = {"section": feed["section"]}
                Feed.objects.get_or_create(source=source, url=feed["url"], defaults=section)
        for name, field in zip(self.preview["sections"], self.section_fields(), strict=True):
            category = {"category": chosen[field.name]}
            Section.objects.update_or_create(source=source, name=name, defaults=category)
        return source


def add_outlet(request: HttpRequest, model_admin: admin.ModelAdmin) -> HttpResponse:
    address_form = AddressForm(request.POST if "address" in request.POST else None)
    form = None
    if "preview" in request.POST:
        form = OutletForm(_unsigned(request.POST["preview"]), request.POST)
        if form.is_valid():
            source = form.save()
            model_admin.log_addition(request, source, [{"added": {}}])
            messages.success(request, _("%(name)s is saved and switched on.") % {"name": source})
            return redirect("admin:crawler_source_changelist")
    elif address_form.is_valid():
        shipped = source_on(addresses.host_of(address_form.cleaned_data["address"]))
        if shipped and shipped.parser != "generic":
            messages.info(request, _("%(name)s is already a source.") % {"name": shipped})
            return redirect("admin:crawler_source_change", shipped.id)
        form = _preview_form(address_form)
    context = {
        "address_form": address_form,
        "form": form,
        "signed_preview": form and signing.dumps(form.preview, salt=SALT, compress=True),
        "terms": form and [gettext(sentence) for sentence in OUTLETS[form.parser].terms],
    }
    return admin_page(
        model_admin, request, "crawler/source/add_outlet", _("Add an outlet"), **context
    )


def _preview_form(address_form: AddressForm) -> OutletForm | None:
    address = address_form.cleaned_data["address"]
    try:
        preview: Preview = process.run_job("preview", DEADLINE_SECONDS, address=address)
    except (process.Crashed, process.Interrupted) as error:
        problems = [str(error)]
    else:
        if any(feed["items"] for feed in preview["feeds"]):
            return OutletForm(preview)
        problems = preview["problems"] + [feed["error"] for feed in preview["feeds"]]
    advice = gettext("No articles were found there. Try the address of one of the site's feeds.")
    address_form.add_error("address", forms.ValidationError([advice, *filter(None, problems)]))
    return None


def _unsigned(text: str) -> "Preview":
    try:
        return signing.loads(text, salt=SALT)
    except signing.BadSignature as error:
        raise BadRequest("The preview was altered") from error
