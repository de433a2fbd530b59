"""Deleting a source together with its articles."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from crawler import removal
from crawler.admin.parts import admin_page


class DeletedWithArticles(admin.ModelAdmin):
    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        """Leaves out bulk deletion, so that each source is deleted after its own warning."""
        actions = super().get_actions(request)
        actions.pop("delete_selected", None)
        return actions

    def delete_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        """Confirms and deletes in batches. Django's would list every article and block writers."""
        if not self.has_delete_permission(request):
            raise PermissionDenied
        if not (source := self.get_object(request, object_id)):
            return redirect("admin:crawler_source_changelist")
        about = {"name": source.name, "count": source.article_set.count()}
        if about["count"] and not request.user.has_perm("crawler.delete_article"):
            raise PermissionDenied
        if obstacles := removal.protectors(source):
            paragraphs = [_("It cannot be deleted while these rules name it. Remove them first:")]
        elif request.method != "POST":
            paragraphs = [
                _("Its articles are deleted with it, and leave every page and figure: %(count)d.")
                % about,
                _("This cannot be undone. To stop collecting and keep the articles, pause it."),
            ]
        elif removal.remove_source(source):
            messages.success(
                request, _("%(name)s is deleted, with its articles: %(count)d.") % about
            )
            return redirect("admin:crawler_source_changelist")
        else:
            paragraphs = [
                _("It is being crawled. It is now paused, so try again in a few minutes.")
            ]
        title = _("Delete %(name)s?") % about
        context = {"paragraphs": paragraphs, "obstacles": obstacles, "button": _("Delete")}
        return admin_page(self, request, "crawler/confirm_removal", title, **context)
