from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Count, Max, Min, TimeField
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from crawler import expiry
from crawler.admin.parts import admin_page
from crawler.models import Identity, NightlySchedule, Retention


@admin.register(Identity, NightlySchedule)
class SingletonAdmin(admin.ModelAdmin):
    formfield_overrides = {TimeField: {"widget": forms.TimeInput({"type": "time"}, "%H:%M")}}

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        page = f"admin:{self.opts.app_label}_{self.opts.model_name}_change"
        return redirect(page, self.model.load().pk)


@admin.register(Retention)
class RetentionAdmin(SingletonAdmin):
    def change_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        """Saves the window, but first asks for confirmation if it would destroy much text."""
        if request.POST and "confirmed" not in request.POST and self.has_change_permission(request):
            form, before = self.get_form(request)(request.POST), Retention.load().days
            days = form.cleaned_data["days"] if form.is_valid() else None
            if days and (before is None or days < before or expiry.awaits_confirmation()):
                due = expiry.older_than(days).aggregate(
                    count=Count("id"), first=Min("day"), last=Max("day")
                )
                title = _("Empty old articles?")
                return admin_page(self, request, "crawler/retention", title, days=days, due=due)
        return super().change_view(request, *args, **options)
