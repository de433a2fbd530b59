from analytics.admin import blocks, categories, related, rules, themes  # noqa: F401
