"""The real analysis finds what was planted in the newsroom."""

from collections import Counter
from datetime import timedelta

from analytics.findings.names import linking
from analytics.findings.reports.standing import Standing
from analytics.findings.storylines.columns import storyline_column
from analytics.findings.trends.queries import front_page
from analytics.methods.names.in_article import Spelling
from analytics.methods.names.kinds import Kind
from analytics.store import table
from analytics.store.scope import Scope
from analytics.store.story_columns import story_columns
from crawler.models import Article, Source
from trendsite.demo import desk, newsroom


def storyline_of(demo, trend):
    return Counter(demo.pieces[id].storyline for id in trend.article_ids).most_common(1)[0][0]


def by_article(demo, column):
    articles = table.load(Scope.of_days(newsroom.first_day(demo.start), demo.start.date()))
    values = getattr(story_columns(articles), column)
    return dict(zip(articles.id.tolist(), values.tolist(), strict=True))


def test_todays_storylines_rise_once_each_and_nothing_else_does(demo):
    page = front_page(Scope(demo.start - timedelta(days=1), demo.start))
    rising = [storyline_of(demo, trend) for trend in page.rising]
    assert len(set(rising)) == len(rising)
    assert set(demo.rising) <= set(rising)
    assert "" not in rising
    assert "food-poisoning" in [storyline_of(demo, trend) for trend in page.ongoing]


def test_most_earlier_days_have_a_trend_and_everyday_news_never_is_one(demo):
    days = [demo.start.date() - timedelta(days=n) for n in range(2, 30)]
    found = [
        [storyline_of(demo, trend) for trend in front_page(Scope.of_days(day, day)).rising]
        for day in days
    ]
    assert sum(map(bool, found)) >= 0.75 * len(days)
    assert not any("" in names for names in found)


def test_stories_follow_the_storylines(demo):
    story = by_article(demo, "story")
    for name in [*demo.rising, "typhoon", "bank"]:
        ids = demo.article_ids(name)
        main, size = Counter(story[id] for id in ids).most_common(1)[0]
        assert size >= 0.8 * len(ids), name
        others = {demo.pieces[id].storyline for id in story if story[id] == main} - {name}
        assert not others & set(demo.rising), name


def test_an_affair_of_six_days_is_one_storyline(demo):
    articles, ids = table.unmasked(), demo.article_ids("food-poisoning")
    storyline = dict(zip(articles.id.tolist(), storyline_column(articles).tolist(), strict=True))
    main, size = Counter(storyline[id] for id in ids).most_common(1)[0]
    assert main
    assert size >= 0.8 * len(ids)


def test_everyday_news_forms_no_large_story(demo):
    story = by_article(demo, "story")
    assert max(Counter(story[id] for id in demo.ids_of_kind("everyday")).values()) <= 6


def test_digests_templates_and_reprints_are_recognised(demo):
    routine, reprint_of = by_article(demo, "routine"), by_article(demo, "reprint_of")
    assert all(routine[id] for id in demo.ids_of_kind("digest") + demo.ids_of_kind("daily"))
    assert not any(routine[id] for id in demo.ids_of_kind("report"))
    for id in demo.ids_of_kind("reprint"):
        assert demo.pieces[reprint_of[id]].title == demo.pieces[id].title


def test_every_page_leads_to_a_report_with_bad_press_promotion_and_rivals(demo, client, settings):
    settings.DEMO = True
    desk.save_report(demo.start.date())
    address = f"/shared/{desk.REPORT_SECRET}/"
    assert f'href="{address}"' in client.get("/").text
    report = client.get(address).context["handout"].report
    assert report.is_comparable and report.worst
    assert report.now.bad >= 5 > report.before.bad
    assert report.now.standings[Standing.PROMOTION] >= 2
    assert [voice.now.earned > 0 for voice in report.voices] == [True] * 3


def test_invented_names_are_settled_however_they_are_tagged(db):
    desk.settle_names()
    meant = linking.current().meant
    assert {meant(Spelling("Tesmaria", kind)) for kind in Kind} == {("Tesmaria", Kind.PLACE)}
    assert meant(Spelling("Tư Lành", Kind.PERSON)) == ("Cô Tư Lành", Kind.ORGANISATION)


def test_the_restored_database_is_whole_and_takes_new_rows(demo):
    assert set(Article.objects.values_list("id", flat=True)) == set(demo.pieces)
    assert Source.objects.create(name="Báo Mới Mở", host="new.example").id
    assert Source.objects.count() == 4
