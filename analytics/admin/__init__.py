from analytics.admin import related  # noqa: F401
