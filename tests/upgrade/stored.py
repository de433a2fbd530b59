"""Runs in `manage.py shell` of either version, and prints what people have stored."""

import json

from django.apps import apps

FIELDS = {
    "auth.User": "username email password is_active is_staff is_superuser groups__name",
    "crawler.Source": "name host parser paused interval",
    "crawler.Category": "name",
    "crawler.Section": "source name category",
    "crawler.Article": "source url title description body author tags published section",
    "crawler.CollectedDay": "source day",
    "crawler.Retention": "days",
    "analytics.Alias": "text keyword",
    "analytics.StopWord": "text",
    "analytics.Phrase": "text",
    "analytics.BlockRule": "allows kind text story reason",
    "analytics.BlockChange": "when who action rule",
    "analytics.Correction": "article category editor made",
    "analytics.StoryEvent": "kind story other editor",
    "analytics.Theme": "name",
    "trendsite.Watch": "owner name query feed_secret since",
    "trendsite.Alert": "watch article created",
    "trendsite.Subscription": "owner days hour",
    "trendsite.Save": "owner article created",
    "trendsite.ApiToken": "user name digest",
}

stored = {}
for model, fields in FIELDS.items():
    rows = apps.get_model(model).objects.values_list("pk", *fields.split())
    stored[model] = [json.dumps(row, default=str) for row in rows]
print(json.dumps(stored))
