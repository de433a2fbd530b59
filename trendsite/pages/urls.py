from django.urls import path

from trendsite.pages.articles import articles_page
from trendsite.pages.bursts import bursts_page
from trendsite.pages.home import home_page
from trendsite.pages.keyword import keyword_page

urlpatterns = [
    path("", home_page, name="home"),
    path("keyword/", keyword_page, name="keyword"),
    path("bursts/", bursts_page, name="bursts"),
    path("articles/", articles_page, name="articles"),
]
