from django.contrib import admin, messages
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from analytics.findings.blocks.matches import unblocked
from analytics.models import Theme


@admin.register(Theme)
class ThemeAdmin(admin.ModelAdmin):
    """Lets an admin name themes. Only the analysis creates and changes them."""

    list_display = ["label", "name", "created"]
    list_editable = ["name"]
    list_per_page = 150
    search_fields = ["name", "label"]
    fields = ["name", "label", "created"]
    readonly_fields = ["label", "created"]

    def view_on_site(self, theme: Theme) -> str:
        return reverse("theme", args=[theme.pk])

    def save_model(self, request: HttpRequest, obj: Theme, form: object, change: bool) -> None:
        obj.save(update_fields=["name"])  # the nightly job may be rewriting the rest
        if not unblocked({obj.pk: obj.name}):
            hidden = _("The name is kept, but is not shown while a blocking rule touches it.")
            self.message_user(request, hidden, messages.WARNING)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False
