from analytics.models.days import StaleDay
from analytics.models.keywords import DayKeywords, Keyword
from analytics.models.words import ArticleWords, Word

__all__ = [
    "ArticleWords",
    "DayKeywords",
    "Keyword",
    "StaleDay",
    "Word",
]
