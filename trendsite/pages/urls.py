from django.urls import path

from trendsite.pages.article import article_page
from trendsite.pages.articles import articles_page
from trendsite.pages.bursts import bursts_page
from trendsite.pages.compare import compare_page
from trendsite.pages.coverage import coverage_page
from trendsite.pages.graph import graph_page
from trendsite.pages.home import home_page
from trendsite.pages.keyword import keyword_page
from trendsite.pages.related import related_page
from trendsite.pages.search import search_page, suggest
from trendsite.pages.status import status_page
from trendsite.pages.stories import stories_page
from trendsite.pages.story import story_page
from trendsite.pages.story_edit import edit_story
from trendsite.pages.themes import theme_page, themes_page

urlpatterns = [
    path("", home_page, name="home"),
    path("keyword/", keyword_page, name="keyword"),
    path("search/", search_page, name="search"),
    path("search/suggestions/", suggest, name="suggest"),
    path("compare/", compare_page, name="compare"),
    path("bursts/", bursts_page, name="bursts"),
    path("articles/", articles_page, name="articles"),
    path("articles/<int:article_id>/", article_page, name="article"),
    path("stories/", stories_page, name="stories"),
    path("stories/<int:story_id>/", story_page, name="story"),
    path("stories/<int:story_id>/edit/", edit_story, name="edit_story"),
    path("themes/", themes_page, name="themes"),
    path("themes/<int:theme_id>/", theme_page, name="theme"),
    path("coverage/", coverage_page, name="coverage"),
    path("graph/", graph_page, name="graph"),
    path("related/", related_page, name="related"),
    path("status/", status_page, name="status"),
]
