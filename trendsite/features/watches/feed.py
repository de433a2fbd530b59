"""Serves a watch's alerts in Atom. The secret address stands in for a sign-in."""

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import translation
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import escape, format_html_join
from django.views.decorators.cache import never_cache

from common.text import fit_for_xml
from trendsite.alerts import messages, watches
from trendsite.features.watches.feature import feature
from trendsite.models import Watch
from trendsite.web.links import link, outlet_link

ENTRIES = 100


@feature.page("feeds/<slug:secret>.xml", "feed")
@never_cache
@login_not_required
def feed(request: HttpRequest, secret: str) -> HttpResponse:
    watch = get_object_or_404(Watch, feed_secret=secret, owner__is_active=True)
    home = settings.SITE_URL + link("watch", None, watch.id)
    title = fit_for_xml(f"Trendsite: {watch}")
    atom = Atom1Feed(title, home, "", author_name="Trendsite", feed_guid=home)
    alerts = watches.with_articles(watches.visible_alerts(watch.alerts.all())[:ENTRIES])
    with translation.override(watch.language):
        for told in alerts:
            alert, article, note = told.alert, told.article, messages.note(told)
            others = ((outlet_link(a.url), a.title, a.source.name) for a in told.repeats)
            repeats = format_html_join("", '<p><a href="{}">{}</a> ({})</p>', others)
            anchors = format_html_join(" · ", '<a href="{1}">{0}</a>', note.links)
            burst = f"{messages.burst_words(alert)}: " if alert.burst_start else ""
            atom.add_item(
                title=fit_for_xml(burst + note.title),
                link=note.links[-1][1],
                description=fit_for_xml(
                    f"<p>{escape(note.lead)}</p><p>{anchors}</p>{repeats}"
                ),  # read as HTML
                author_name=fit_for_xml(article.source.name),
                pubdate=alert.created,
                updateddate=alert.created,
                unique_id=f"urn:trendsite:{watch.id}:{alert.id}:{alert.created.timestamp():.0f}",
            )
    response = HttpResponse(atom.writeString("utf-8"), content_type=atom.content_type)
    response["X-Robots-Tag"] = "noindex"
    return response
