from crawler.admin import articles, labels, preferences, runs, sources

__all__ = ["articles", "labels", "preferences", "runs", "sources"]
