"""Adds merging to the crawler's list of categories, which cannot know what else names one."""

from django import forms
from django.contrib import admin, messages
from django.db.models import ProtectedError, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from analytics.findings.categories import editing
from crawler.admin import labels
from crawler.admin.parts import admin_page
from crawler.models import Category

admin.site.unregister(Category)


class MergeForm(forms.Form):
    into = forms.ModelChoiceField(
        Category.objects.none(), label=_("The one that stays"), widget=forms.RadioSelect
    )


@admin.register(Category)
class CategoryAdmin(labels.CategoryAdmin):
    actions = ["merge"]

    def has_merge_permission(self, request: HttpRequest) -> bool:
        return self.has_change_permission(request) and self.has_delete_permission(request)

    @admin.action(description=_("Merge selected categories"), permissions=["merge"])
    def merge(self, request: HttpRequest, chosen: QuerySet[Category]) -> HttpResponse | None:
        defined = chosen.filter(definition__isnull=False)
        if len(chosen) < 2 or len(defined) > 1:
            problem = _("Select two categories or more, of which at most one is a defined one.")
            self.message_user(request, problem, messages.ERROR)
            return None
        form = MergeForm(request.POST if "confirmed" in request.POST else None)
        form.fields["into"].queryset = defined or chosen  # type: ignore[attr-defined]
        if not form.is_valid():
            return admin_page(
                self,
                request,
                "analytics/categories/merge",
                _("Merge categories"),
                form=form,
                chosen=chosen,
            )
        into = form.cleaned_data["into"]
        others = list(chosen.exclude(id=into.id))
        names = {"others": ", ".join(map(str, others)), "into": into}
        try:
            editing.merge(others, into)
        except ProtectedError:
            problem = _("Nothing was merged: a blocking rule names a category that would go.")
            self.message_user(request, problem, messages.ERROR)
            return None
        done = _("Merged %(others)s into %(into)s.") % names
        self.log_change(request, into, done)
        self.message_user(request, done)
        return None
