from analytics.admin.categories import classifiers, corrections, definitions, merging  # noqa: F401
