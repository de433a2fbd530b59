from analytics.admin import related, rules  # noqa: F401
