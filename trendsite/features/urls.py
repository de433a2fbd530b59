from django.urls import path

from trendsite.accounts.tokens import tokens_page
from trendsite.features.articles.article_page import article_page
from trendsite.features.articles.list_page import articles_page
from trendsite.features.briefing.page import briefing_page, mail_briefing, subscribe
from trendsite.features.bursts.page import bursts_page
from trendsite.features.compare.page import compare_page
from trendsite.features.coverage.page import coverage_page
from trendsite.features.exports.page import export_page
from trendsite.features.for_you.page import for_you_page, save_article, saved_page
from trendsite.features.graph.page import graph_page
from trendsite.features.keywords.page import keyword_page
from trendsite.features.related.page import related_page
from trendsite.features.report.page import report_page
from trendsite.features.search.page import search_page, suggest
from trendsite.features.status.page import status_page
from trendsite.features.stories.editing import edit_story
from trendsite.features.stories.list_page import stories_page
from trendsite.features.stories.story_page import story_page
from trendsite.features.themes.page import theme_page, themes_page
from trendsite.features.topics.topic_page import rename_topic, topic_page
from trendsite.features.topics.week_page import topics_page
from trendsite.features.trends.page import home_page
from trendsite.features.watches.feed import feed
from trendsite.features.watches.page import change_watch, edit_watch, watch_page, watches_page

urlpatterns = [
    path("", home_page, name="home"),
    path("keyword/", keyword_page, name="keyword"),
    path("search/", search_page, name="search"),
    path("search/suggestions/", suggest, name="suggest"),
    path("compare/", compare_page, name="compare"),
    path("report/", report_page, name="report"),
    path("briefing/", briefing_page, name="briefing"),
    path("briefing/mail/", mail_briefing, name="mail_briefing"),
    path("briefing/subscribe/", subscribe, name="subscribe"),
    path("watches/", watches_page, name="watches"),
    path("watches/new/", edit_watch, name="new_watch"),
    path("watches/<int:watch_id>/", watch_page, name="watch"),
    path("watches/<int:watch_id>/edit/", edit_watch, name="edit_watch"),
    path("watches/<int:watch_id>/change/", change_watch, name="change_watch"),
    path("feeds/<slug:secret>.xml", feed, name="feed"),
    path("bursts/", bursts_page, name="bursts"),
    path("articles/", articles_page, name="articles"),
    path("articles/<int:article_id>/", article_page, name="article"),
    path("stories/", stories_page, name="stories"),
    path("stories/<int:story_id>/", story_page, name="story"),
    path("stories/<int:story_id>/edit/", edit_story, name="edit_story"),
    path("themes/", themes_page, name="themes"),
    path("themes/<int:theme_id>/", theme_page, name="theme"),
    path("topics/", topics_page, name="topics"),
    path("topics/<int:topic_id>/", topic_page, name="topic"),
    path("topics/<int:topic_id>/rename/", rename_topic, name="rename_topic"),
    path("for-you/", for_you_page, name="for_you"),
    path("saved/", saved_page, name="saved"),
    path("saved/change/", save_article, name="save"),
    path("coverage/", coverage_page, name="coverage"),
    path("graph/", graph_page, name="graph"),
    path("related/", related_page, name="related"),
    path("export/", export_page, name="export"),
    path("account/tokens/", tokens_page, name="tokens"),
    path("status/", status_page, name="status"),
]
