"""Blocked topics: rules with a preview, what is hidden and why, a check, and the log."""

from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.views.main import ChangeList
from django.core.exceptions import PermissionDenied, ValidationError
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils.crypto import salted_hmac
from django.utils.formats import number_format
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from analytics.admin.block_forms import CheckForm, RuleForm
from analytics.findings.articles.listing import NewestFirst
from analytics.findings.blocks import checking, editing, reports
from analytics.models import BlockChange, BlockRule
from analytics.store import block_kinds
from analytics.store.table import ArticleTable
from crawler.admin.parts import ReadOnlyAdmin, admin_page

ARTICLES_A_PAGE = 25


@admin.register(BlockRule)
class BlockRuleAdmin(admin.ModelAdmin):
    list_display = ["what", "effect", "kind", "decides", "reason", "changed"]
    list_filter = ["kind", "allows"]
    list_select_related = BlockRule.naming_fields()
    search_fields = ["text", "reason"]
    show_facets = admin.ShowFacets.NEVER

    def get_urls(self) -> list[URLPattern]:
        staff = self.admin_site.admin_view
        return [
            path("hidden/", staff(self.hidden_view), name="analytics_blockrule_hidden"),
            path("check/", staff(self.check_view), name="analytics_blockrule_check"),
            *super().get_urls(),
        ]

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        listed = super().get_changelist_instance(request)
        rules = list(listed.result_list)
        for rule, count in zip(rules, reports.effects(rules), strict=True):
            rule.decided = count
        return listed

    @admin.display(description=_("what"), ordering="text")
    def what(self, rule: BlockRule) -> str:
        return rule.subject

    @admin.display(description=_("effect"), ordering="allows")
    def effect(self, rule: BlockRule) -> str:
        tone = "allowed" if rule.allows else "blocked"
        return format_html('<span class="{}">{}</span>', tone, rule.get_allows_display())

    @admin.display(description=_("articles"))
    def decides(self, rule: Any) -> str:
        address = reverse("admin:analytics_blockrule_hidden", query={"rule": rule.pk})
        count = number_format(rule.decided, force_grouping=True)
        return format_html('<a href="{}">{}</a>', address, count)

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, *args: Any, **options: Any
    ) -> HttpResponse:
        """Shows a rule's form and preview. The rule is saved only as it was last previewed."""
        rule = self._rule(request, object_id) if object_id else None
        if not (self.has_change_permission(request) if rule else self.has_add_permission(request)):
            self._require_view(request)
            if rule and request.method == "GET":
                return redirect(
                    reverse("admin:analytics_blockrule_hidden", query={"rule": rule.pk})
                )
            raise PermissionDenied
        form = RuleForm(request.POST or None, instance=rule, initial=request.GET.dict())
        context: dict[str, Any] = {"form": form, "kinds": block_kinds.declared(), "rule": rule}
        context["may_lift"] = rule and self.has_delete_permission(request)
        if form.is_valid():
            draft = form.save(commit=False)
            token = salted_hmac("rule preview", str(draft), algorithm="sha256").hexdigest()
            if request.POST.get("save") == token:
                editing.put(draft, request.user.get_username())
                messages.success(request, _("Saved, and already in force: %s") % draft)
                return redirect("admin:analytics_blockrule_changelist")
            preview = reports.preview(draft)
            context |= {"preview": preview, "token": token, "outdated": "save" in request.POST}
            context |= _listing(preview.affected, preview.rules, request.POST.get("page"))
        title = _("Change a blocking rule") if rule else _("Add a blocking rule")
        return admin_page(self, request, "analytics/blockrule/rule", title, **context)

    def delete_model(self, request: HttpRequest, obj: BlockRule) -> None:
        editing.lift(obj, request.user.get_username())

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[BlockRule]) -> None:
        for rule in queryset:
            self.delete_model(request, rule)

    def hidden_view(self, request: HttpRequest) -> HttpResponse:
        self._require_view(request)
        rule = self._rule(request, request.GET["rule"]) if request.GET.get("rule") else None
        articles = reports.decided_by(rule)
        context = {"rule": rule, "held_back": reports.held_back()}
        context |= _listing(articles, reports.all_rules(), request.GET.get("page"))
        title = _("Allowed articles") if rule and rule.allows else _("Hidden articles")
        return admin_page(self, request, "analytics/blockrule/hidden", title, **context)

    def check_view(self, request: HttpRequest) -> HttpResponse:
        self._require_view(request)
        # `always` may turn an existing rule round.
        may_decide = self.has_add_permission(request) and self.has_change_permission(request)
        decision = request.POST.get("always")
        if decision and not may_decide:
            raise PermissionDenied
        form, found = CheckForm(request.POST or None, initial=request.GET.dict()), None
        if form.is_valid():
            try:
                found = checking.check(**form.cleaned_data)
            except ValidationError as error:
                form.add_error(None, error)
        if found and decision and (rule := found.rule(allows=decision == "allow")):
            saved = editing.always(rule, request.user.get_username())
            messages.success(request, _("Saved, and already in force: %s") % saved)
            checking.judge(found)
        # A fetched text left in the form would stand in for the next address's page.
        context: dict[str, Any] = {"check": found}
        context["form"] = CheckForm() if found and found.address else form
        if found and may_decide and (rule := found.rule(allows=False)):
            context |= {"again": CheckForm(initial=vars(found), auto_id=False), "offer": rule}
        return admin_page(
            self, request, "analytics/blockrule/check", _("Check an address or a text"), **context
        )

    def _require_view(self, request: HttpRequest) -> None:
        if not self.has_view_or_change_permission(request):
            raise PermissionDenied

    def _rule(self, request: HttpRequest, id: str) -> BlockRule:
        if rule := self.get_object(request, id):
            return rule
        raise Http404


@admin.register(BlockChange)
class BlockChangeAdmin(ReadOnlyAdmin):
    list_display = ["when", "who", "action", "rule", "before", "reason"]
    list_display_links = None
    search_fields = ["who", "rule", "before", "reason"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


def _listing(articles: ArticleTable, rules: list[BlockRule], number: str | None) -> dict[str, Any]:
    page = Paginator(NewestFirst(articles), ARTICLES_A_PAGE).get_page(number)
    return {"page": page, "lines": reports.judged(articles, list(page), rules)}
