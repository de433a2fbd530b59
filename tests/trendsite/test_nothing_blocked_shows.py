"""Walks every URL pattern, every kind of link on those pages and every export, twice.

First with no rule: each route must then show a secret, or the walk would prove nothing. Then with
the secret story blocked: none may. A new route fails until it does one of these:

- answers to the usual QUERIES, with its path's arguments in `path_arguments`;
- has addresses of its own in `more_addresses`, and any rows that it needs in `furnish`;
- is listed in SHOWS_NO_NEWS.
"""

import html
import io
import json
import re
import zipfile
from collections import defaultdict
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from urllib.parse import parse_qsl, unquote_plus, urlencode, urljoin, urlsplit

import numpy as np
import pytest
from django.core.management import call_command
from django.urls import Resolver404, URLResolver, get_resolver, resolve

from analytics.findings.blocks import editing as blocks
from analytics.findings.keywords.queries import keyword_texts
from analytics.findings.names.models import NameEdit
from analytics.findings.names.queries import find_names
from analytics.findings.stories import editing
from analytics.findings.storylines.columns import storyline_column
from analytics.methods.names.kinds import Kind
from analytics.models import BlockRule
from analytics.pipeline import runner
from analytics.store import table
from analytics.store.story_columns import story_columns
from analytics.store.theme_columns import theme_columns
from analytics.store.topic_columns import topic_columns
from common import clock
from crawler.models import Article, CollectedDay, Source
from crawler.outlets.fields import ArticleFields
from crawler.store import store
from tests.storyline_desk import storyline_from
from trendsite.alerts import unsubscribing
from trendsite.models import Save, SavedReport, Watch
from trendsite.web.feature import datasets

STORYLINE, SECRET = "market-fire", "Bến Sứ"
# In small letters, so that a page which repeats what was asked has not shown the keyword.
QUERIES = [{}, {"q": SECRET.lower()}, {"q": "cháy"}]
FOR_STAFF = "admin/"  # where what is hidden is meant to be seen
SHOWS_NO_NEWS = {
    *["login", "logout", "set_language", "plotly", "status", "health"],
    *["account", "password_change", "admin_password_reset", "password_reset_confirm"],
    "edit_story",  # takes a form, and redirects
    "join_storyline",  # so does this
    *["change_watch", "mail_briefing", "subscribe", "rename_topic", "save"],  # so do these
    "correct_tone",  # and this
    *["tokens", "api-root", "openapi-view", "openapi-json", "unknown"],
    *["sources", "categories", "exports", "provinces"],
    "api/watches",  # by route, since the page of the same name does show news
    *["unsubscribe", "new_report", "edit_report", "change_report"],
    "check",  # for staff, who may see what is hidden
}


@dataclass(frozen=True)
class Secret:
    articles: list[int]
    story: int
    marks: set[str]  # the titles, the addresses and the keywords that only these articles have

    @cached_property
    def storyline(self):
        """The one that `furnish` made of its story."""
        return int(storyline_column(table.unmasked_among(self.articles[:1]))[0])


def path_arguments(secret):
    first = table.unmasked_among(secret.articles[:1])
    theme, topic = int(theme_columns(first).main[0]), int(topic_columns(first).leaf[0])
    known = {"story_id": secret.story, "article_id": secret.articles[0], "theme_id": theme}
    watch = Watch.objects.get()
    known |= {"dataset": "articles", "storyline_id": secret.storyline}
    known["token"] = unsubscribing.token("watch", watch.id)
    known |= {"report_id": SavedReport.objects.get().id, "share_secret": "shared"}
    known["name_id"] = find_names(SECRET)[0].pk
    return known | {"topic_id": topic, "watch_id": watch.id, "secret": watch.feed_secret}


def more_addresses(secret):
    first = Article.objects.get(pk=secret.articles[0])
    return [
        "/search/suggestions/?q=ben s",
        "/keyword/?q=ben su",
        "/api/search/completions?q=ben s",
        "/api/coverage?outlet=a.example",
        "/api/timeline?keyword=chợ bến sứ",
        "/api/related?keyword=tiểu thương",
        "/api/articles?q=ben su&body=true",
        "/api/exports/raw_articles?format=zip&q=ben su",
        f"/report/?q=ben su&from=2000-01-01&to={clock.today()}&exclude={secret.articles[0]}",
        *(f"/shared/shared/?download={file}" for file in ("slides", "workbook", "mentions")),
        "/for-you/?from=2000-01-01",
        f"/api/topics/flow?from={first.day}&category={first.section.category_id}",
        "/api/for-you?from=2000-01-01",
        "/briefing/?from=2000-01-01",
        f"/articles/?story={secret.story}",
        f"/articles/?storyline={secret.storyline}",
        f"/search/?q=storyline:{secret.storyline}",
        f"/watches/new/?q=storyline:{secret.storyline}",
        "/api/search?q=cháy&group=storyline",
        f"/names/?day={first.day}&n=100",
        f"/api/names/rising?day={first.day}&n=100",
        '/search/?q=place:"bến sứ"',
        "/keyword/?q=bến sứ&kind=place",
        "/api/articles?name=bến sứ",
    ]


def furnish(user, secret):
    """What a user may have made of the story before it was blocked."""
    editing.rename(secret.story, f"Vụ {SECRET}", user.pk)
    storyline_from([secret.story], f"Cháy ở {SECRET}")
    NameEdit.objects.create(key="", kind=Kind.PLACE, text="Bến", to_text=SECRET, to_kind=Kind.PLACE)
    days = {"first_day": clock.today() - timedelta(days=90), "last_day": clock.today()}
    SavedReport.objects.create(
        owner=user, query="ben su", rivals=["cháy"], share_secret="shared", **days
    )
    Save.objects.create(owner=user, article_id=secret.articles[0])
    watch = Watch.objects.create(owner=user, query="ben su", language="en", since=clock.now())
    watch.alerts.create(article_id=secret.articles[0], story=secret.story, created=clock.now())
    other = Article.objects.exclude(id__in=secret.articles).earliest("id")
    alert = watch.alerts.create(article=other, story=secret.story, created=clock.now())
    watch.sightings.create(article_id=secret.articles[1], day=clock.today(), alert=alert)
    missed_it = Source.objects.create(name="A", host="a.example")  # Coverage opens on the first
    CollectedDay.add(missed_it, set(CollectedDay.objects.values_list("day", flat=True)))


@pytest.mark.long
def test_nothing_blocked_shows(demo, admin_client, admin_user, tmp_path):
    secret = find_secret(demo)
    furnish(admin_user, secret)
    secret.marks.update(add_latecomers(secret))
    routes = dict(patterns(get_resolver().url_patterns))
    arguments = path_arguments(secret)
    addresses = [a for route, name in routes.items() for a in addresses_of(route, name, arguments)]
    # First, so that each data set's formats are fetched for these days. `exports` has all days.
    days = Article.objects.filter(id__in=secret.articles).values_list("day", flat=True)
    addresses.insert(0, f"/export/?from={min(days)}&to={max(days)}")

    before = walk(admin_client, addresses + more_addresses(secret), follow_links=True)
    before |= (exported := exports(tmp_path))
    shown = defaultdict(set)
    for address, text in before.items():
        shown[address if address in exported else route_of(address)] |= leaks(secret, address, text)
    silent = {
        route for route, name in routes.items() if not shown[route] and name not in SHOWS_NO_NEWS
    }
    silent |= {name for name in exported if not shown[name]}
    assert shown["export articles"] >= {mark for mark in secret.marks if "://" in mark}
    assert SECRET in shown[""]

    rule = blocks.put(BlockRule(kind="phrase", text=SECRET), "admin")
    story_rule = blocks.put(BlockRule(kind="story", story_id=secret.story), "admin")
    after = walk(admin_client, [a for a in before if a not in exported]) | exports(tmp_path)
    found = {address: leaks(secret, address, text) for address, text in after.items()}
    assert {address: marks for address, marks in found.items() if marks} == {}
    assert not silent - SHOWS_NO_NEWS, f"See the top of this file: {silent - SHOWS_NO_NEWS}"

    blocks.lift(rule, "admin")
    blocks.lift(story_rule, "admin")
    assert exports(tmp_path) == exported


def test_nothing_of_a_blocked_storyline_shows(demo, admin_client, admin_user, tmp_path):
    secret = find_secret(demo)
    furnish(admin_user, secret)
    everything = table.unmasked()
    members = everything.id[storyline_column(everything) == secret.storyline].tolist()
    urls = set(Article.objects.filter(id__in=members).values_list("url", flat=True))
    hidden = Secret(members, secret.story, urls | {f"Cháy ở {SECRET}"})
    arguments = path_arguments(secret)
    addresses = more_addresses(secret)
    for route, name in patterns(get_resolver().url_patterns):
        addresses += addresses_of(route, name, arguments)[-1:]
    assert leaks(hidden, "", admin_client.get(f"/storylines/{secret.storyline}/").text)

    blocks.put(BlockRule(kind="storyline", storyline_id=secret.storyline), "admin")
    after = walk(admin_client, addresses) | exports(tmp_path)
    found = {address: leaks(hidden, address, text) for address, text in after.items()}
    assert {address: marks for address, marks in found.items() if marks} == {}


def find_secret(demo):
    everything = table.unmasked()
    stories = story_columns(everything).story
    story = int(np.bincount(stories[np.isin(everything.id, demo.article_ids(STORYLINE))]).argmax())
    rows = Article.objects.values_list("id", "url", "title", "description", "body")
    texts = {id: "\n".join(text) for id, *text in rows}
    in_story = everything.id[stories == story].tolist()
    ids = in_story + [id for id in texts if SECRET in texts[id] and id not in in_story]
    public = "\n".join(text for id, text in texts.items() if id not in ids).lower()

    held = everything.where(np.isin(everything.id, ids)).held.values
    marks = {text for text in keyword_texts(held).values() if " " in text}
    marks |= {line for id in ids for line in texts[id].split("\n")[:3]}
    return Secret(ids, story, {mark for mark in marks if mark.lower() not in public})


def add_latecomers(secret):
    """One with no date, and one that has not been analysed."""
    first = Article.objects.get(pk=secret.articles[0])
    urls = [f"https://{first.source.host}/{name}.html" for name in ("khong-ngay", "moi-den")]
    store(first.source, [ArticleFields(url=urls[0], title=f"Chuyện cũ ở {SECRET}")])
    runner.run_fresh()
    late = ArticleFields(url=urls[1], title=f"Tin mới từ {SECRET}", published=first.published)
    store(first.source, [late])
    return urls


def patterns(entries, prefix=""):
    """Each route, and its name."""
    for entry in entries:
        route = prefix + str(entry.pattern)
        if not isinstance(entry, URLResolver):
            yield route, entry.name
        elif route != FOR_STAFF:
            yield from patterns(entry.url_patterns, route)


def addresses_of(route, name, known):
    path = re.sub(r"<(?:\w+:)?(\w+)>", lambda found: str(known.get(found[1], found[0])), route)
    queries = QUERIES if path == route and name not in SHOWS_NO_NEWS else [{}]
    return [] if "<" in path else [f"/{path}?{urlencode(q)}".rstrip("?") for q in queries]


def route_of(address):
    try:
        return resolve(urlsplit(address).path).route or ""
    except Resolver404:
        return None


def walk(client, addresses, follow_links=False):
    """The text at each address, and at one link for each route and set of parameters."""
    texts, waiting, kinds = {}, list(addresses), set()
    for address in waiting:
        response = client.get(address, follow=True)
        content = response.getvalue()
        texts[address] = readable(content) if route_name(address) != "plotly" else ""
        for link in re.findall(r'href="([/?][^"#]*)', content.decode(errors="replace")):
            link = urljoin(address, html.unescape(link))
            kind = kind_of(link)
            if follow_links and kind and kind not in kinds and link not in waiting:
                kinds.add(kind)
                waiting.append(link)
    return texts


def route_name(address):
    return resolve(urlsplit(address).path).url_name


def kind_of(link):
    """Links of one kind differ only in their dates, filters and page."""
    route = route_of(link)
    if route is None or route.startswith(FOR_STAFF):
        return None
    query = dict(parse_qsl(urlsplit(link).query))
    return route, *(query.get(name) for name in ("download", "format")), "trend" in query


def exports(folder):
    for name in datasets():
        call_command("export", name, output=folder / f"{name}.jsonl")
    return {f"export {n}": readable((folder / f"{n}.jsonl").read_bytes()) for n in datasets()}


def readable(content):
    """Without the escapes of HTML, JSON and addresses, and out of a spreadsheet's archive."""
    if content.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(content))
        content = b"".join(archive.read(name) for name in archive.namelist())
    text = html.unescape(content.decode(errors="replace")).replace("\\/", "/")
    text = re.sub(r"(?:\\u[0-9a-fA-F]{4})+", lambda found: json.loads(f'"{found[0]}"'), text)
    return unquote_plus(re.sub("</?mark>", "", text))


def leaks(secret, address, text):
    return {mark for mark in secret.marks if mark in text and mark not in unquote_plus(address)}
