from datetime import timedelta

import numpy as np
import pytest

from analytics.findings.blocks import editing as blocks
from analytics.findings.themes import mixtures_stage
from analytics.findings.themes import stage as themes
from analytics.findings.themes.shares import named_themes
from analytics.models import BlockRule, DayKeywords, DayThemes, StopWord, Theme, ThemeModel
from analytics.pipeline import runner, stages
from analytics.store import table
from analytics.store.scope import Scope, analysed_span
from analytics.store.theme_columns import theme_columns
from crawler.models import Article
from crawler.outlets.fields import ArticleFields
from crawler.store import store
from tests.analytics.findings.newsroom import analyse, publish


def main_themes():
    articles = table.load(Scope.of_days(*analysed_span()))
    return dict(zip(articles.id.tolist(), theme_columns(articles).main.tolist(), strict=True))


def names():
    return named_themes(Theme.objects.values_list("id", flat=True))


def forget_themes():
    for model in (Theme, ThemeModel, DayThemes):
        model.objects.all().delete()


def test_every_article_has_a_theme_and_a_storyline_mostly_one(demo):
    main = main_themes()
    assert 0 not in main.values()
    fire = [main[id] for id in demo.article_ids("market-fire")]
    assert np.bincount(fire).max() >= 0.7 * len(fire)
    assert themes.backlog() == mixtures_stage.STAGE.backlog() == sum(themes.run()) == 0


@pytest.mark.parametrize("late_days", [3, 30])
def test_later_articles_leave_ids_and_names_where_they_were(demo, late_days):
    forget_themes()
    late = DayKeywords.objects.filter(day__gt=demo.start.date() - timedelta(days=late_days))
    days = list(late)
    late.delete()
    sum(themes.run())
    before, old = main_themes(), Theme.objects.first()
    Theme.objects.filter(pk=old.pk).update(name="Tên riêng")

    DayKeywords.objects.bulk_create(days)
    assert themes.backlog() == sum(themes.run()) == sum(len(day.articles) for day in days)
    after = main_themes()
    assert 0 not in after.values()
    # An article may go to a new theme, but seldom from one old theme to another.
    known = set(before.values())
    assert np.mean([after[id] == before[id] for id in before if after[id] in known]) > 0.7
    assert names()[old.pk].name == "Tên riêng"
    assert ThemeModel.objects.get().version == 2


def test_a_new_article_of_a_blocked_theme_never_shows(demo):
    main = main_themes()
    model = Article.objects.get(pk=demo.article_ids("market-fire")[0])
    rule = blocks.put(BlockRule(kind="theme", theme_id=main[model.pk]), "admin")
    shown = {id: theme for id, theme in main.items() if theme != main[model.pk]}
    assert main_themes() == shown

    fields = {name: getattr(model, name) for name in ("title", "description", "body", "published")}
    store(model.source, [ArticleFields(url=f"https://{model.source.host}/moi.html", **fields)])
    for stage in stages.fresh():
        runner.run(stage)
        assert main_themes().keys() <= shown.keys(), stage
    blocks.lift(rule, "admin")
    assert main_themes()[Article.objects.latest("id").pk] == main[model.pk]


def test_a_new_stop_word_leaves_the_themes(demo):
    word = next(iter(names().values())).keywords[0]
    StopWord.objects.create(text=word)
    runner.run_fresh()
    assert sum(themes.run()) > 0
    assert not [theme for theme in names().values() if word in theme.keywords]
    assert sum(themes.run()) == 0


@pytest.mark.parametrize("size", [3, themes.LEAST_ARTICLES])
def test_an_archive_too_small_or_too_dull_has_no_themes(db, size):
    for _ in range(size):
        publish("Giá vàng hôm nay")
    analyse()
    assert sum(themes.run()) == 0
    sum(mixtures_stage.run())
    assert not Theme.objects.exists() and mixtures_stage.STAGE.backlog() == 0
