"""Back-fills, the history of runs, and the pages that gave no article."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.text import Truncator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from common import clock
from crawler import schedule
from crawler.admin.parts import DATE_PICKER, ButtonsAdmin, ReadOnlyAdmin
from crawler.models import Backfill, CollectedDay, CrawlRun, SkippedPage, Source

State = Backfill.State


class BackfillForm(forms.ModelForm):
    source = forms.ModelChoiceField(
        Source.objects.all(),
        label=_("Source"),
        help_text=_(
            "A source with no archive, or set to feeds only, goes back as far as its feeds."
        ),
    )

    def clean_source(self) -> Source:
        source = self.cleaned_data["source"]
        if not schedule.has_feeds(source):
            raise forms.ValidationError(_("This source has no feed to collect from."))
        if source.paused:
            raise forms.ValidationError(_("This source is paused. Resume it first."))
        return source


@admin.register(Backfill)
class BackfillAdmin(ButtonsAdmin):
    form = BackfillForm
    fields = ["source", "first_day", "last_day"]
    formfield_overrides = DATE_PICKER
    list_display = ["source", "first_day", "last_day", "progress", "shown_state", "automatic", "do"]
    list_display_links = None
    list_filter = ["state", "automatic", "source"]
    list_select_related = ["source"]
    ordering = ["state", "-created"]
    actions = ["cancel", "resume"]

    class Media:
        css = {"all": ["css/admin-crawler.css"]}

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return obj is None and super().has_change_permission(request)  # its days are fixed

    def save_model(self, request: HttpRequest, obj: Backfill, form: Any, change: bool) -> None:
        """Saves the back-fill, unless the same one is under way, as after a double click."""
        Source.objects.select_for_update(no_key=True).get(id=obj.source_id)
        active = obj.source.backfills.filter(state=State.ACTIVE)
        if same := active.filter(first_day=obj.first_day, last_day=obj.last_day).first():
            obj.pk = same.pk
        else:
            obj.save()

    @admin.display(description=_("progress"))
    def progress(self, backfill: Backfill) -> str:
        counts = {"done": backfill.days_done, "total": backfill.days}
        text = _("%(done)s of %(total)s days") % counts
        return format_html('<progress value="{}" max="{}"></progress> {}', *counts.values(), text)

    @admin.display(description=_("state"), ordering="state")
    def shown_state(self, backfill: Backfill) -> str:
        if backfill.state == State.ACTIVE and backfill.source.paused:
            return gettext("Waiting: the source is paused")
        if backfill.state == State.ACTIVE and (backfill.failures or backfill.source.failures):
            return gettext("Failed; will be tried again")
        if backfill.state == State.DONE:
            days = (backfill.first_day, backfill.last_day)
            covered = CollectedDay.objects.filter(source=backfill.source, day__range=days).count()
            if missed := backfill.days - covered:
                return gettext("Done; days not covered: %(days)s") % {"days": missed}
        return backfill.get_state_display()

    @admin.display(description="")
    def do(self, backfill: Backfill) -> str:
        if backfill.state == State.DONE:
            return ""
        return self.buttons(backfill.id, "cancel" if backfill.state == State.ACTIVE else "resume")

    @admin.action(description=_("Cancel"), permissions=["change"])
    def cancel(self, request: HttpRequest, backfills: QuerySet[Backfill]) -> None:
        backfills.filter(state=State.ACTIVE).update(state=State.CANCELLED)
        messages.success(request, _("Cancelled. The articles collected so far stay."))

    @admin.action(description=_("Resume"), permissions=["change"])
    def resume(self, request: HttpRequest, backfills: QuerySet[Backfill]) -> None:
        backfills.exclude(state=State.DONE).update(state=State.ACTIVE, failures=0, retry_at=None)
        messages.success(request, _("Resumed where it stopped."))


@admin.register(CrawlRun)
class CrawlRunAdmin(ReadOnlyAdmin):
    list_display = [
        *["started", "source", "kind", "outcome", "seconds"],
        *["requests", "added", "updated", "failed", "short_error"],
    ]
    list_filter = ["outcome", "kind", "source"]
    list_select_related = ["source"]
    ordering = ["-started"]
    actions = None

    @admin.display(description=_("seconds"))
    def seconds(self, run: CrawlRun) -> int | None:
        return round((run.finished - run.started).total_seconds()) if run.finished else None

    @admin.display(description=_("error"))
    def short_error(self, run: CrawlRun) -> str:
        return Truncator(run.error).chars(120)


@admin.register(SkippedPage)
class SkippedPageAdmin(ReadOnlyAdmin):
    list_display = ["url", "source", "reason", "attempts", "retry_at", "error"]
    list_display_links = None
    list_filter = ["reason", "source"]
    list_select_related = ["source"]
    ordering = ["-id"]
    actions = ["try_again"]

    @admin.action(description=_("Fetch again"), permissions=["delete"])
    def try_again(self, request: HttpRequest, pages: QuerySet[SkippedPage]) -> None:
        pages.update(reason=SkippedPage.Reason.WAITING, retry_at=clock.now())
        messages.success(request, _("They will be fetched in the next crawls of their source."))
