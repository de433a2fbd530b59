from django.contrib import admin
from django.contrib.auth.decorators import login_not_required
from django.urls import include, path
from django.utils.translation import gettext_lazy as _
from django.views.i18n import set_language

from trendsite.operations.health import health_view, server_error
from trendsite.web import plotly_script
from trendsite.web.api.urls import urls as api_urls
from trendsite.web.feature import features

admin.site.index_title = _("Admin")  # Django's own is half English in Vietnamese
handler500 = server_error
urlpatterns = [
    path("admin/", admin.site.urls),
    path("", include("trendsite.accounts.urls")),
    path("language/", login_not_required(set_language), name="set_language"),
    path(plotly_script.PATH, plotly_script.plotly_script, name="plotly"),
    path("api/", api_urls),
    path("health", health_view, name="health"),
    *(page for feature in features().values() for page in feature.pages),
]
