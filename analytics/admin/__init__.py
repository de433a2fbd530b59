from analytics.admin import related, rules, themes  # noqa: F401
