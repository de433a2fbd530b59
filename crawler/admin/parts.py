"""What several admin pages share."""

from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import DateField
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.views.decorators.http import require_POST

# The admin's own date field is free text, which in English reads 03/04 as the 4th of March.
DATE_PICKER: dict[Any, Any] = {DateField: {"widget": forms.DateInput({"type": "date"}, "%Y-%m-%d")}}


def admin_page(
    owner: admin.ModelAdmin, request: HttpRequest, template: str, title: object, **context: Any
) -> TemplateResponse:
    """Renders a custom admin page. Its template, in templates/admin/, extends admin/page.html."""
    context |= owner.admin_site.each_context(request) | {"title": title, "opts": owner.opts}
    return TemplateResponse(request, f"admin/{template}.html", context)


class ReadOnlyAdmin(admin.ModelAdmin):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class ButtonsAdmin(admin.ModelAdmin):
    """Offers each action as a button for one row, too."""

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.press))
        name = f"crawler_{self.opts.model_name}_press"
        return [path("<int:row>/do/<str:action>/", view, name=name), *super().get_urls()]

    def press(self, request: HttpRequest, row: int, action: str) -> HttpResponse:
        if not (allowed := self.get_actions(request).get(action)) or action == "delete_selected":
            raise PermissionDenied
        allowed[0](self, request, self.get_queryset(request).filter(id=row))
        return HttpResponseRedirect(reverse(f"admin:crawler_{self.opts.model_name}_changelist"))

    def buttons(self, row: int, *actions: str) -> SafeString:
        """A row's action buttons. They submit the surrounding form, which has the CSRF token."""
        name = f"admin:crawler_{self.opts.model_name}_press"
        return format_html_join(
            " ",
            '<button class="button" formaction="{}">{}</button>',
            ((reverse(name, args=[row, a]), getattr(self, a).short_description) for a in actions),
        )
