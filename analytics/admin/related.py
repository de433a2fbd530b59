from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from analytics.findings.related.models import VectorSettings, WordVectors
from crawler.admin.parts import ReadOnlyAdmin
from crawler.admin.preferences import SingletonAdmin

STABLE = 0.9

admin.site.register(VectorSettings, SingletonAdmin)


@admin.register(WordVectors)
class WordVectorsAdmin(ReadOnlyAdmin):
    """Lists the word vectors. The next night learns a deleted row again from all articles."""

    list_display = [
        "__str__",
        "steadiness",
        "article_count",
        "keyword_count",
        "version",
        "updated",
        "preset",
    ]
    list_display_links = None
    fields = ["category", "preset"]
    ordering = ["-article_count"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[WordVectors]:
        small = super().get_queryset(request).select_related("category")
        return small.defer("articles", "keywords", "vectors", "tally")

    @admin.display(description=_("stability: neighbours kept in the last update"))
    def steadiness(self, vectors: WordVectors) -> str:
        if vectors.stability is None:
            return str(_("Known after the next update"))
        verdict = _("stable") if vectors.stability >= STABLE else _("still learning")
        return f"{vectors.stability:.0%}, {verdict}"
