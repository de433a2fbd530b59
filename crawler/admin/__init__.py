from crawler.admin import articles, imports, labels, preferences, runs, sources

__all__ = ["articles", "imports", "labels", "preferences", "runs", "sources"]
