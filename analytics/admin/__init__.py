from analytics.admin import related, rules, themes  # noqa: F401
from analytics.admin import categories, related, rules  # noqa: F401
