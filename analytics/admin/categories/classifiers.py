"""How well each night's classifier did on held-out articles."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext_lazy as _

from analytics.findings.categories import labels_stage
from analytics.models import Classifier
from crawler.admin.parts import ReadOnlyAdmin, admin_page
from crawler.models import Category


@admin.register(Classifier)
class ClassifierAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "live", "trained", "examples", "held_out_accuracy", "outcome"]
    ordering = ["-id"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Classifier]:
        return super().get_queryset(request).defer("arrays")

    @admin.display(description=_("accuracy on held-out articles"))
    def held_out_accuracy(self, classifier: Classifier) -> str:
        return f"{classifier.accuracy:.1%}"

    @admin.display(description=_("outcome"))
    def outcome(self, classifier: Classifier) -> str:
        if (rival := classifier.rival_accuracy) is None:
            return str(_("Went live: there was no other"))
        if classifier.accuracy >= rival:
            return _("Went live: the one before it scored %s") % f"{rival:.1%}"
        return _("Not used: the live one scored %s") % f"{rival:.1%}"

    def delete_model(self, request: HttpRequest, obj: Classifier) -> None:
        self.delete_queryset(request, Classifier.objects.filter(id=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Classifier]) -> None:
        """Deletes classifiers. The live one's guesses go too, and the next night starts afresh."""
        was_live = queryset.filter(live=True).exists()
        queryset.delete()
        if was_live:
            Classifier.objects.update(taught="")
            labels_stage.STAGE.outdate_all()

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        found = self.get_object(request, object_id)
        classifier = get_object_or_404(self.get_queryset(request), id=found and found.pk)
        context = {"classifier": classifier, "outcome": self.outcome(classifier)}
        return admin_page(
            self,
            request,
            "analytics/categories/classifier",
            classifier,
            rows=_rows(classifier),
            **context,
        )


def _rows(classifier: Classifier) -> list[dict[str, Any]]:
    known, matrix = Category.objects.in_bulk(), classifier.matrix
    return [
        {
            "category": known.get(id, _("Deleted")),
            "articles": matrix[n].sum(),
            "right": matrix[n, n],
            "guessed": matrix[:, n].sum(),
            "sure": classifier.sure[n],
            "cells": matrix[n].tolist(),
        }
        for n, id in enumerate(classifier.categories.tolist())
    ]
