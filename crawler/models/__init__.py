from crawler.models.article import Article
from crawler.models.category import Category
from crawler.models.coverage import CollectedDay
from crawler.models.imports import Import, ImportEdit
from crawler.models.pages import Feed, SkippedPage
from crawler.models.preferences import Identity, NightlySchedule, Retention
from crawler.models.runs import Backfill, CrawlRun
from crawler.models.source import Section, Source

__all__ = [
    "Article",
    "Backfill",
    "Category",
    "CollectedDay",
    "CrawlRun",
    "Feed",
    "Identity",
    "Import",
    "ImportEdit",
    "NightlySchedule",
    "Retention",
    "Section",
    "SkippedPage",
    "Source",
]
