"""Categories, and the outlets' sections that map onto them."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.options import BaseModelAdmin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from crawler.models import Category, Section


@admin.register(Category)
class CategoryAdmin(admin.ModelAdmin):
    list_display = ["name", "english_name", "colour", "position"]
    list_editable = ["english_name", "colour", "position"]

    def formfield_for_dbfield(self, db_field: Any, request: Any, **kwargs: Any) -> Any:
        if db_field.name == "colour":
            kwargs["widget"] = forms.ColorInput
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Lists what a deletion affects, adding the sections that lose their category."""
        listed, *rest = super().get_deleted_objects(objs, request)
        for section in Section.objects.filter(category__in=objs).select_related("source"):
            names = {"section": section.name, "source": section.source.name}
            listed.append(_("The section “%(section)s” of %(source)s becomes unmapped.") % names)
        return listed, *rest


class CategoryChoice(BaseModelAdmin):
    """Lets an admin choose a section's category and nothing else. Articles create sections."""

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def formfield_for_dbfield(self, db_field: Any, request: Any, **kwargs: Any) -> Any:
        # Without the admin's icons, whose cross would delete the category itself.
        if db_field.name == "category":
            return db_field.formfield(empty_label=_("Uncategorised"))
        return super().formfield_for_dbfield(db_field, request, **kwargs)


@admin.register(Section)
class SectionAdmin(CategoryChoice, admin.ModelAdmin):
    list_display = ["name", "source", "category"]
    list_display_links = None
    list_editable = ["category"]
    list_filter = ["source", "category"]
    list_select_related = ["source"]
    ordering = ["source__name", "name"]
    readonly_fields = ["name", "source"]
    search_fields = ["name"]
    actions = None  # deleting one would take its articles' category away for good
