from django.contrib import admin

from analytics.models import Alias, Phrase, StopWord
from crawler.admin.parts import DATE_PICKER


@admin.register(StopWord)
class StopWordAdmin(admin.ModelAdmin):
    list_display = ["text", "kind"]
    list_filter = ["kind"]
    search_fields = ["text"]


@admin.register(Alias)
class AliasAdmin(admin.ModelAdmin):
    list_display = ["text", "keyword", "first", "last"]
    search_fields = ["text", "keyword"]
    formfield_overrides = DATE_PICKER


@admin.register(Phrase)
class PhraseAdmin(admin.ModelAdmin):
    search_fields = ["text"]
