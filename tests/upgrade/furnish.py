"""Runs in `manage.py shell` of release 0.1.0, so it imports that release's modules.

It stores ten days of the demo's news and one of everything that people make, and prints the ids.
"""

import json
from datetime import timedelta

from analytics.stages import blocks, pipeline
from analytics.stages.labels import editing as labels
from analytics.stages.stories import editing
from django.contrib.auth.models import User

from analytics.models import Alias, BlockRule, DayStories, Phrase, StopWord, Story, Theme
from crawler import clock
from crawler.models import Article, Category, CollectedDay, Retention, Source
from crawler.store import store
from trendsite.accounts.roles import Role, assign
from trendsite.demo import newsroom, sources
from trendsite.models import Alert, ApiToken, Delivery, Save, Subscription, Watch

now = clock.now()
start = now - timedelta(days=10)
pieces = [piece for piece in newsroom.write(now) if start < piece.published <= now]
for outlet, source in sources.create(now.date()).items():
    store(source, [piece.fields for piece in pieces if piece.outlet == outlet])
    CollectedDay.add(source, clock.days_between(start.date(), now.date()))
Source.objects.update(paused=True)
Retention.objects.create(pk=1, days=90)
Alias.objects.create(text="Barca", keyword="Barcelona")
StopWord.objects.create(text="hôm kia")
Phrase.objects.create(text="cầu Lam Giao")
assert pipeline.run_all() == {}

people = {}
for name, role in [("Lan", Role.ADMIN), ("lan", Role.EDITOR), ("đức", Role.READER)]:
    people[role] = User.objects.create_user(name, f"{role}@news.example", f"mật khẩu {name}")
    assign(people[role], role)
editor, reader = people[Role.EDITOR], people[Role.READER]

members = {}
for entries in DayStories.objects.order_by("day").values_list("entries", flat=True):
    for article, story in entries[["id", "story"]].tolist():
        members.setdefault(Story.objects.survivors({story})[story].id, []).append(article)
first, second, third, fourth, fifth = sorted(members, key=lambda story: -len(members[story]))[:5]
merged = editing.merge(first, second, editor.id)
editing.rename(merged.id, "Tên do biên tập viên đặt", editor.id)
part = editing.split(third, members[third][-1:], editor.id)
editing.move(fourth, members[fourth][-1:], merged.id, editor.id)
Theme.objects.filter(id=Theme.objects.earliest("id").id).update(name="Chủ đề có tên")

corrected = Article.objects.get(id=members[first][0])
category = Category.objects.create(name="Mục riêng")
labels.correct(corrected.id, category, editor)
hidden = Article.objects.get(id=members[third][0])
blocks.put(BlockRule(kind="address", text=hidden.url, reason="Theo yêu cầu"), "Lan")
blocks.put(BlockRule(kind="story", story_id=fifth), "Lan")
blocks.put(BlockRule(kind="keyword", text="xổ số"), "Lan")

watch = Watch.objects.create(owner=reader, name="Cháy", query="cháy", language="vi", since=now)
alert = Alert.objects.create(watch=watch, article=corrected, story=merged.id, created=now)
for error in ("The webhook answered 503", "[Errno 111] Connection refused"):
    Delivery.objects.create(owner=reader, watch=watch, alert=alert, created=now, error=error)
Subscription.objects.create(owner=reader, days=1, hour=7, language="vi", due=now)
Save.objects.create(owner=reader, article=corrected)
token = ApiToken.issue(reader, "pandas")
assert pipeline.run_all() == {}

made = {
    "token": token,
    "feed": f"/feeds/{watch.feed_secret}.xml",
    "alerted": corrected.title,
    "corrected": corrected.id,
    "hidden": [hidden.id, *members[fifth]],
    "merged": merged.id,
    "absorbed": max(first, second),
    "in_merged": [*members[first], *members[second], members[fourth][-1]],
    "split": [members[third][-1], part.id],
}
print(json.dumps(made))
