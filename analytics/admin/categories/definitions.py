"""Categories that an admin defines by keywords and examples, and refines by answering."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from analytics.findings.categories import defining, editing, labels_stage
from analytics.findings.categories.pool import pool_of
from analytics.findings.search import matching
from analytics.models import Definition
from analytics.store.scope import QueryError
from crawler import lookup
from crawler.admin.parts import admin_page
from crawler.models import Article, Category

MOST_LINES = 30


class DefinitionForm(forms.ModelForm):
    name = forms.CharField(label=_("Name"), max_length=100)
    keywords = forms.CharField(
        label=_("Keywords"),
        required=False,
        widget=forms.Textarea({"rows": 4, "lang": "vi"}),
        help_text=_("Three or so that its articles often hold, one a line or between commas."),
    )
    examples = forms.CharField(
        label=_("Example articles"),
        required=False,
        widget=forms.Textarea({"rows": 4}),
        help_text=_("Addresses of collected articles that belong to it, one a line."),
    )

    class Meta:
        model = Definition
        fields = ["name", "keywords", "examples"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            self.initial["name"] = self.instance.category.name

    def clean_name(self) -> str:
        name = self.cleaned_data["name"]
        try:
            Category(pk=self.instance.category_id, name=name).clean()
        except forms.ValidationError as error:
            raise forms.ValidationError(error.messages) from None
        return name

    def clean_keywords(self) -> str:
        keywords = _lines(self.cleaned_data["keywords"].replace(",", "\n"))
        for keyword in keywords:
            try:
                matching.parse(matching.quoted(keyword))
            except QueryError as error:
                raise forms.ValidationError(f"{keyword[:50]}: {error}") from error
        return "\n".join(keywords)

    def clean_examples(self) -> list[int]:
        return [_article_at(address).pk for address in _lines(self.cleaned_data["examples"])]

    def clean(self) -> None:
        given = any(self.cleaned_data.get(name) for name in ("keywords", "examples"))
        if not (given or self.errors or self.instance.pk):
            raise forms.ValidationError(_("Give some keywords or example articles."))


def _article_at(address: str) -> Article:
    # An import may have filed it under a source that is not its address's.
    if article := lookup.stored_at(address) or Article.objects.filter(url=address).first():
        return article
    raise forms.ValidationError(_("No collected article has the address %s") % address)


def _lines(text: str) -> list[str]:
    lines = list(dict.fromkeys(filter(None, map(str.strip, text.splitlines()))))
    if len(lines) > MOST_LINES:
        raise forms.ValidationError(_("Give at most %d.") % MOST_LINES)
    return lines


@admin.register(Definition)
class DefinitionAdmin(admin.ModelAdmin):
    form = DefinitionForm
    list_display = ["category", "keyword_list", "learnt", "refine"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Definition]:
        small = super().get_queryset(request).select_related("category").defer("arrays")
        return small.annotate(answered=Count("answers"))

    @admin.display(description=_("keywords"))
    def keyword_list(self, definition: Definition) -> str:
        return ", ".join(definition.keywords.splitlines())

    @admin.display(description=_("answers"))
    def refine(self, definition: Any) -> str:
        address = reverse("admin:analytics_definition_refine", args=[definition.pk])
        return format_html('{} · <a href="{}">{}</a>', definition.answered, address, _("Refine"))

    def save_model(self, request: HttpRequest, obj: Definition, form: Any, change: bool) -> None:
        category = obj.category if change else Category()
        category.name = form.cleaned_data["name"]
        category.save()
        obj.category = category
        obj.save()
        for article in form.cleaned_data["examples"]:
            editing.answer(obj, article, True)
        request.saved_definition = obj  # type: ignore[attr-defined]

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        response = super().changeform_view(request, *args, **kwargs)
        # Learning takes seconds, so it waits until the form's transaction is over.
        if saved := getattr(request, "saved_definition", None):
            return self._learn(request, saved)
        return response

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        is_ruled = obj and obj.category.blockrule_set.exists()  # or its block would quietly lift
        return not is_ruled and super().has_delete_permission(request, obj)

    def delete_model(self, request: HttpRequest, obj: Definition) -> None:
        self.delete_queryset(request, Definition.objects.filter(id=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Definition]) -> None:
        categories = list(queryset.values_list("category", flat=True))
        queryset.delete()
        Category.objects.filter(id__in=categories, section=None).delete()
        labels_stage.STAGE.outdate_all()

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.refine_view)
        own = path("<int:id>/refine/", view, name="analytics_definition_refine")
        return [own, *super().get_urls()]

    def refine_view(self, request: HttpRequest, id: int) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        definition = get_object_or_404(self.get_queryset(request), id=id)
        asked = Article.objects.filter(id__in=definition.questions.tolist())
        if request.method == "POST":
            for article in asked:
                if (said := request.POST.get(f"article-{article.pk}")) in ("yes", "no"):
                    editing.answer(definition, article.pk, said == "yes")
            return self._learn(request, definition)
        answers = definition.answers.select_related("article").order_by("-id")[:50]
        context = {"definition": definition, "questions": asked, "answers": answers}
        return admin_page(
            self, request, "analytics/categories/refine", _("Refine “%s”") % definition, **context
        )

    def _learn(self, request: HttpRequest, definition: Definition) -> HttpResponse:
        if not defining.learn(definition, *pool_of(definition)):
            problem = _(
                "Nothing could be learnt: no analysed article holds a keyword, or there are too "
                "few articles. Try other keywords or add examples."
            )
            self.message_user(request, problem, messages.WARNING)
        return redirect("admin:analytics_definition_refine", definition.pk)
