"""One article's categories, the words behind them, and editors' corrections."""

from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from analytics.findings.categories import editing
from analytics.findings.categories.queries import article_categories, classify
from analytics.models import Correction, Definition
from crawler.admin import articles
from crawler.admin.parts import admin_page
from crawler.models import Article, Category


class CorrectionForm(forms.Form):
    category = forms.ModelChoiceField(
        Category.objects.filter(definition=None),
        required=False,
        empty_label=_("None fits"),
        label=_("Category"),
    )


def _link(article: int, text: object) -> str:
    address = reverse("admin:analytics_article_category", args=[article])
    return format_html('<a href="{}">{}</a>', address, text)


admin.site.unregister(Article)


@admin.register(Article)
class ArticleAdmin(articles.ArticleAdmin):
    list_display = [*articles.ArticleAdmin.list_display, "categories"]

    @admin.display(description=_("categories"))
    def categories(self, article: Article) -> str:
        return _link(article.pk, _("See or correct"))


@admin.register(Correction)
class CorrectionAdmin(admin.ModelAdmin):
    list_display = ["headline", "category", "editor", "made"]
    list_display_links = None
    list_filter = ["category"]
    list_select_related = ["article", "category", "editor"]
    ordering = ["-made"]
    readonly_fields = ["article", "category", "editor", "made"]

    @admin.display(description=_("article"))
    def headline(self, correction: Correction) -> str:
        return _link(correction.article_id, correction.article.title or _("Untitled"))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def delete_model(self, request: HttpRequest, obj: Correction) -> None:
        editing.withdraw_correction(obj.article_id)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Correction]) -> None:
        for correction in queryset:
            self.delete_model(request, correction)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.article_view)
        own = path("article/<int:id>/", view, name="analytics_article_category")
        return [own, *super().get_urls()]

    def article_view(self, request: HttpRequest, id: int) -> HttpResponse:
        may_change = self.has_change_permission(request)
        if not (may_change or (request.method == "GET" and self.has_view_permission(request))):
            raise PermissionDenied
        article = get_object_or_404(Article, id=id)
        labels = article_categories([id])[id]
        initial = {"category": next((label.category for label in labels if not label.extra), None)}
        form = CorrectionForm(request.POST or None, initial=initial)
        if request.method == "POST" and self._apply(request, article, form):
            self.message_user(request, _("Saved. Pages show it at once."))
            return redirect(request.path)
        carried = {label.category for label in labels}
        definitions = Definition.objects.select_related("category").defer("arrays")
        context: dict[str, Any] = {
            "article": article,
            "labels": labels,
            "correction": Correction.objects.filter(article=article).first(),
            "chances": classify(article.title, article.description, article.body),
            "definitions": [(each, each.category in carried) for each in definitions],
            "form": form if may_change else None,
        }
        return admin_page(
            self, request, "analytics/categories/article", _("An article's categories"), **context
        )

    def _apply(self, request: HttpRequest, article: Article, form: CorrectionForm) -> bool:
        for definition in Definition.objects.defer("arrays"):
            if said := request.POST.get(f"belongs-{definition.pk}"):
                editing.answer(definition, article.pk, said == "yes")
                # Its section, or an earlier correction, may give the same label.
                left = article_categories([article.pk])[article.pk]
                if said == "no" and any(label.category == definition.category for label in left):
                    editing.correct(article.pk, None, request.user)
                return True
        if "withdraw" in request.POST:
            editing.withdraw_correction(article.pk)
        elif form.is_valid():
            editing.correct(article.pk, form.cleaned_data["category"], request.user)
        else:
            return False
        return True
