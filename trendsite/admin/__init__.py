from trendsite.admin import people  # noqa: F401
