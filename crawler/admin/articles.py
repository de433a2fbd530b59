from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import URLPattern
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from crawler.admin import upload
from crawler.admin.parts import ReadOnlyAdmin
from crawler.models import Article


@admin.register(Article)
class ArticleAdmin(ReadOnlyAdmin):
    list_display = ["headline", "source", "section", "published"]
    list_filter = ["source"]
    list_select_related = ["source", "section"]
    ordering = ["-id"]
    search_fields = ["title", "url"]
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    fields = [
        *["title", "url", "source", "section", "published", "first_seen"],
        *["author", "tags", "description", "body", "expired"],
    ]

    @admin.display(description=_("title"), ordering="title")
    def headline(self, article: Article) -> str:
        return format_html('<span lang="vi">{}</span>', article.title or "-")

    def get_urls(self) -> list[URLPattern]:
        return [*upload.urls(self), *super().get_urls()]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
