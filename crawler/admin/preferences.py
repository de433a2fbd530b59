from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import TimeField
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from crawler.models import Identity, NightlySchedule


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
