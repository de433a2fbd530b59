"""Shows one article, without its body, which is its publisher's."""

from django.http import Http404, HttpRequest, HttpResponseBase

from analytics.findings.articles.one_article import article_detail
from trendsite.features.articles.feature import feature
from trendsite.web.page import show
from trendsite.web.parameters import LARGEST_ID


@feature.page("articles/<int:article_id>/", "article")
def article_page(request: HttpRequest, article_id: int) -> HttpResponseBase:
    found = article_id <= LARGEST_ID and article_detail(article_id)
    if not found:
        raise Http404
    return show(request, "article.html", {"article": found.line, "detail": found})
