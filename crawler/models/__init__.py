from crawler.models.article import Article
from crawler.models.category import Category
from crawler.models.coverage import CollectedDay
from crawler.models.lease import Lease
from crawler.models.source import Section, Source

__all__ = [
    "Article",
    "Category",
    "CollectedDay",
    "Lease",
    "Section",
    "Source",
]
