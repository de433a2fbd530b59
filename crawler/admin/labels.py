"""Categories, and the outlets' sections that map onto them."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest

from crawler.models import Category, Section


@admin.register(Category)
class CategoryAdmin(admin.ModelAdmin):
    list_display = ["name", "english_name", "colour", "position"]
    list_editable = ["english_name", "colour", "position"]

    def formfield_for_dbfield(self, db_field: Any, request: Any, **kwargs: Any) -> Any:
        if db_field.name == "colour":
            kwargs["widget"] = forms.ColorInput
        return super().formfield_for_dbfield(db_field, request, **kwargs)


@admin.register(Section)
class SectionAdmin(admin.ModelAdmin):
    list_display = ["name", "source", "category"]
    list_display_links = None
    list_editable = ["category"]
    list_filter = ["source", "category"]
    list_select_related = ["source"]
    ordering = ["source__name", "name"]
    readonly_fields = ["name", "source"]
    search_fields = ["name"]
    actions = None  # deleting one would take its articles' category away for good

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False  # they appear as articles name them
