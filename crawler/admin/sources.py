from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.formats import date_format
from django.utils.html import format_html_join
from django.utils.timezone import localtime
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from common import clock
from crawler import schedule
from crawler.admin.add_outlet import add_outlet
from crawler.admin.labels import CategoryChoice
from crawler.admin.parts import ButtonsAdmin
from crawler.admin.source_deletion import DeletedWithArticles
from crawler.models import Feed, Identity, Section, Source
from crawler.outlets import OUTLETS, addresses, outlet_for

STAYS_PAUSED = _("%(name)s has no feed, so it stays paused. Add a feed on its page.")


class SectionInline(CategoryChoice, admin.TabularInline):
    model = Section
    extra = 0
    can_delete = False
    readonly_fields = ["name"]
    fields = ["name", "category"]
    ordering = ["name"]


class ShippedFeedForm(forms.ModelForm):
    def save(self, commit: bool = True) -> Feed:
        # An edited feed is read again, even if the site says that it has not changed.
        self.instance.etag = self.instance.last_modified = ""
        return super().save(commit)


class FeedForm(ShippedFeedForm):
    url = forms.URLField(label=_("Address"), assume_scheme="https")

    def clean_url(self) -> str:
        if url := addresses.tidy(self.cleaned_data["url"]):
            return url
        raise forms.ValidationError(_("Give an http or https address."))

    def save(self, commit: bool = True) -> Feed:
        if "url" in self.changed_data:  # what the crawler noted was about the old address
            self.instance.is_xml, self.instance.seen, self.instance.error = False, [], ""
        return super().save(commit)


class FeedInline(admin.TabularInline):
    model = Feed
    form = FeedForm
    extra = 0
    fields = ["url", "section", "date_order", "newest", "error"]
    readonly_fields = ["newest", "error"]


class ShippedFeedInline(FeedInline):
    """Shows a shipped outlet's feeds. Its parser names them, so none is added or removed."""

    classes = ["collapse"]
    can_delete = False
    max_num = 0
    form = ShippedFeedForm  # type: ignore[assignment]
    readonly_fields = ["url", "section", "newest", "error"]


class SourceForm(forms.ModelForm):
    parser = forms.ChoiceField(
        label=_("Pages are read as"),
        choices=[(key, outlet.name or _("Any site")) for key, outlet in OUTLETS.items()],
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Changes are told from what the page showed, so an old page undoes nothing done since.
        for field in self.fields.values():
            field.show_hidden_initial = True

    def clean_parser(self) -> str:
        parser = self.cleaned_data["parser"]
        if parser != self.instance.parser and self.instance.article_set.exists():
            # Articles are recognised by keys that the parser makes from their addresses.
            raise forms.ValidationError(_("This cannot change once the source has articles."))
        return parser

    def clean_times(self) -> str:
        times = self.cleaned_data["times"]
        if times and "times" in self.changed_data and self.cleaned_data.get("interval"):
            raise forms.ValidationError(_("Choose “At these times of day” above to use these."))
        return times


@admin.register(Source)
class SourceAdmin(DeletedWithArticles, ButtonsAdmin):
    form = SourceForm
    list_display = ["name", "host", "state", "shown_schedule", "last_success", "next_poll", "do"]
    ordering = ["paused", "name"]
    actions = ["crawl_now", "pause", "resume"]
    readonly_fields = ["host", "terms", "agent", "state", "last_success", "next_poll"]
    radio_fields = {"interval": admin.VERTICAL}
    fieldsets = [
        (None, {"fields": ["name", "host", "state", "last_success", "next_poll"]}),
        (_("Permission"), {"fields": ["terms", "agent"]}),
        (_("Schedule"), {"fields": ["paused", "interval", "times"]}),
        (_("What is collected"), {"fields": ["feeds_only", "parser"]}),
    ]

    class Media:
        css = {"all": ["css/admin-crawler.css"]}

    def get_inlines(self, request: HttpRequest, obj: Source | None = None) -> list[Any]:
        shipped = obj and outlet_for(obj.parser, obj.host).latest()
        return [SectionInline, ShippedFeedInline if shipped else FeedInline]

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        return add_outlet(request, self)

    def save_model(self, request: HttpRequest, obj: Source, form: Any, change: bool) -> None:
        changed, timing = set(form.changed_data), {"interval", "times"}
        obj.save(update_fields=changed | timing if changed & timing else changed)

    def response_change(self, request: HttpRequest, obj: Source) -> HttpResponse:
        """Pauses a source that has no feed. This is the first hook after its feeds are saved."""
        if obj.paused or schedule.has_feeds(obj):
            return super().response_change(request, obj)
        Source.objects.filter(id=obj.id).update(paused=True)
        messages.error(request, STAYS_PAUSED % {"name": obj})
        return redirect("admin:crawler_source_change", obj.id)

    @admin.display(description=_("state"))
    def state(self, source: Source) -> str:
        if source.requested:
            return gettext("Crawl requested")
        if source.paused:
            return gettext("Paused")
        if source.failures or source.losing:
            return gettext("Failing")
        if not settings.CRAWL:
            return gettext("Not collecting")
        return gettext("Degraded") if source.degraded else gettext("On")

    @admin.display(description=_("schedule"))
    def shown_schedule(self, source: Source) -> str:
        return source.schedule

    @admin.display(description=_("next crawl"))
    def next_poll(self, source: Source) -> str:
        # As stored, since a form that was refused has left its values in `source`.
        due = schedule.next_poll(Source.objects.get(id=source.id))
        return date_format(localtime(due), "DATETIME_FORMAT") if due and settings.CRAWL else "-"

    @admin.display(description=_("the outlet's terms"))
    def terms(self, source: Source) -> str:
        return format_html_join(
            "", "<p>{}</p>", ([gettext(t)] for t in OUTLETS[source.parser].terms)
        )

    @admin.display(description=_("the crawler's name"))
    def agent(self, source: Source) -> str:
        return Identity.load().user_agent

    @admin.display(description="")
    def do(self, source: Source) -> str:
        return self.buttons(source.id, "crawl_now", "resume" if source.paused else "pause")

    @admin.action(description=_("Crawl now"), permissions=["change"])
    def crawl_now(self, request: HttpRequest, sources: QuerySet[Source]) -> None:
        if not settings.CRAWL:
            messages.error(request, _("Collecting is switched off."))
            return
        for source in sources:
            if not schedule.can_crawl(source):
                text = _("%(name)s has no feed, or no mirror while mirrors are in use.")
                messages.error(request, text % {"name": source})
                continue
            schedule.retry_now(source)
            Source.objects.filter(id=source.id).update(requested=True)
            if source.wait_until and source.wait_until > clock.now():
                text = _("%(name)s has asked us to wait, and will be crawled when that time is up.")
            else:
                text = _("%(name)s will be crawled as soon as it is free, usually within seconds.")
            messages.success(request, text % {"name": source})

    @admin.action(description=_("Pause"), permissions=["change"])
    def pause(self, request: HttpRequest, sources: QuerySet[Source]) -> None:
        sources.update(paused=True, requested=False)
        messages.success(request, _("Paused. The articles collected so far stay."))

    @admin.action(description=_("Resume"), permissions=["change"])
    def resume(self, request: HttpRequest, sources: QuerySet[Source]) -> None:
        ready = []
        for source in sources:
            if schedule.has_feeds(source):
                ready.append(source.id)
            else:
                messages.error(request, STAYS_PAUSED % {"name": source})
        if Source.objects.filter(id__in=ready).update(paused=False):
            messages.success(request, _("Resumed. The days that were missed will be filled in."))
