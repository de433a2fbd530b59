"""Runs in today's `manage.py shell` on an upgraded installation, and uses it as people would."""

import json
import os
from html import unescape
from io import StringIO
from pathlib import Path

from django.core.management import call_command
from django.test import Client

from analytics.pipeline import runner
from trendsite.web.feature import datasets

made = json.loads(os.environ["MADE"])


def browser(**headers):
    return Client(headers={"host": "localhost", "accept-language": "en", **headers})


def exported(dataset):
    file = Path(f"{dataset}.jsonl")
    call_command("export", dataset, output=file, stderr=StringIO())
    return [json.loads(line) for line in file.read_bytes().splitlines()]


for stage in runner.stage_states():
    assert stage.finished and not (stage.failed or stage.failing_days), stage
    assert stage.nightly or not stage.backlog, stage
exports = {name: exported(name) for name in datasets()}
assert all(exports.values()), [name for name, rows in exports.items() if not rows]

articles = {article["id"]: article for article in exports["articles"]}
assert articles.keys().isdisjoint(made["hidden"])
assert articles[made["corrected"]]["category"] == "Mục riêng"
assert {articles[id]["story"] for id in made["in_merged"]} == {made["merged"]}
assert articles[made["split"][0]]["story"] == made["split"][1]

for name, opens_admin in [("Lan", 200), ("lan", 200), ("đức", 302)]:
    person = browser()
    signed_in = person.post("/sign-in/", {"username": name, "password": f"mật khẩu {name}"})
    assert signed_in.status_code == 302
    assert person.get("/admin/").status_code == opens_admin
for page in ("/", "/stories/", "/topics/", "/themes/", "/status/", "/watches/", "/saved/"):
    assert person.get(page).status_code == 200, page
alerts = unescape(person.get("/watches/").text)
assert made["alerted"] in alerts and "answered 503" in alerts and "Errno" not in alerts
assert made["alerted"] in unescape(person.get("/saved/").text)
assert made["alerted"] in unescape(browser().get(made["feed"]).text)
assert "Tên do biên tập viên đặt" in person.get(f"/stories/{made['absorbed']}/", follow=True).text

program = browser(authorization=f"Bearer {made['token']}")
assert [watch["name"] for watch in program.get("/api/watches").json()["items"]] == ["Cháy"]
assert program.get("/api/articles", {"q": "cháy"}).json()["items"]
