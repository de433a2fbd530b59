from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.template.response import TemplateResponse


def page(
    owner: admin.ModelAdmin, request: HttpRequest, template: str, title: object, **context: Any
) -> TemplateResponse:
    context |= owner.admin_site.each_context(request) | {"title": title, "opts": owner.opts}
    return TemplateResponse(request, f"admin/analytics/categories/{template}.html", context)
