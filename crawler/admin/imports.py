"""The history of imports, each with a way to undo it."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from crawler.admin.parts import ReadOnlyAdmin, admin_page
from crawler.importers import undoing
from crawler.models import Import


@admin.register(Import)
class ImportAdmin(ReadOnlyAdmin):
    list_display = ["id", "name", "started", "who", "added", "updated", "undo_link"]
    list_display_links = None
    fields = ["name", "started", "who", "added", "updated"]
    ordering = ["-id"]
    actions = None

    class Media:
        css = {"all": ["css/admin-crawler.css"]}

    @admin.display(description="")
    def undo_link(self, done: Import) -> str:
        address = reverse("admin:crawler_import_delete", args=[done.id])
        return format_html('<a class="button" href="{}">{}</a>', address, _("Undo"))

    def delete_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        """Confirms and undoes an import. Django's one transaction would hold up other writers."""
        if not self.has_delete_permission(request):
            raise PermissionDenied
        if not (done := self.get_object(request, object_id)):
            return redirect("admin:crawler_import_changelist")
        later = list(undoing.built_on(done))
        counts = dict(zip(("added", "edited"), undoing.extent(done), strict=True))
        if request.method == "POST" and not later:
            self.log_deletions(request, Import.objects.filter(id=done.id))
            undoing.undo(done)
            messages.success(request, _("Undone: %(added)d deleted, %(edited)d restored.") % counts)
            return redirect("admin:crawler_import_changelist")
        paragraphs = [
            _(
                "Articles that it added, to be deleted: %(added)d. Articles that it changed, to be "
                "restored: %(edited)d."
            )
            % counts,
            _("Later imports changed the same articles. Undo these first:")
            if later
            else _("What a crawl has collected or rewritten since stays."),
        ]
        title = _("Undo the import of %(name)s?") % {"name": done.name}
        context = {"paragraphs": paragraphs, "obstacles": later, "button": _("Undo")}
        return admin_page(self, request, "crawler/confirm_removal", title, **context)
