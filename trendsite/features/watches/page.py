"""Shows and changes a user's watches. Another user's watch is a page that does not exist."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Max
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from analytics.findings.search.language import Term, parse
from analytics.findings.stories.headlines import shown_articles
from analytics.findings.storylines.queries import names
from analytics.findings.tones.queries import article_tones
from analytics.store.scope import QueryError
from common import clock
from trendsite.alerts import outbox, watches
from trendsite.alerts.raising import MOST_SENT_A_DAY
from trendsite.features.watches.feature import feature
from trendsite.features.watches.form import WatchForm
from trendsite.models import Alert, Delivery, Watch
from trendsite.models.watches import NAME_LENGTH, new_secret
from trendsite.web import parameters
from trendsite.web.access import signed_in
from trendsite.web.links import link
from trendsite.web.page import paginate
from trendsite.web.search_form import OneSearch, search_parameters

OTHERS_SHOWN = 25


@feature.page("watches/", "watches")
@never_cache
@login_required
def watches_page(request: HttpRequest) -> HttpResponseBase:
    owner = signed_in(request)
    tried = owner.deliveries.filter(attempts__gt=0).values("watch", "channel")
    failing = Delivery.objects.filter(id__in=tried.annotate(last=Max("id")).values("last"))
    context = {
        "watches": owner.watches.all(),
        "failing": set(failing.exclude(error="").values_list("watch", flat=True)),
        **_alerts(request, watches.visible_alerts(Alert.objects.filter(watch__owner=owner))),
    }
    return render(request, "watches/watches.html", context)


@feature.page("watches/<int:watch_id>/", "watch")
@never_cache
@login_required
def watch_page(request: HttpRequest, watch_id: int) -> HttpResponseBase:
    watch = _own(request, watch_id)
    latest = (
        watch.deliveries.filter(channel=channel).order_by("id").last()
        for channel in outbox.channels(watch)
    )
    preview, period = watches.preview(watch), watches.period_watched(watch)
    alerts = watches.visible_alerts(watch.alerts.all())
    others = watches.without_an_alert(
        watch, preview.found.where(preview.found.within(period)), alerts
    )
    newest = shown_articles(others[:OTHERS_SHOWN])
    context = {
        "watch": watch,
        "preview": preview,
        "every_match": link("articles", period, **search_parameters(preview.search)),
        "others": [newest[id] for id in others[:OTHERS_SHOWN]],
        "more_others": len(others[OTHERS_SHOWN:]),
        "feed": request.build_absolute_uri(link("feed", None, watch.feed_secret)),
        "latest": list(filter(None, latest)),
        **_alerts(request, alerts, *newest),
    }
    return render(request, "watches/watch.html", context)


@feature.page("watches/new/", "new_watch")
@feature.page("watches/<int:watch_id>/edit/", "edit_watch")
@never_cache
@login_required
def edit_watch(request: HttpRequest, watch_id: int | None = None) -> HttpResponseBase:
    owner = signed_in(request)
    watch = _own(request, watch_id) if watch_id is not None else None
    if not watch and owner.watches.count() >= watches.MOST_WATCHES:
        problem = _("You can have %(most)d watches. Delete one, or join two with OR.")
        messages.warning(request, problem % {"most": watches.MOST_WATCHES})
        return redirect("watches")
    if request.method == "POST":
        form = WatchForm(owner, request.POST, instance=watch)
    elif watch or not (asked := OneSearch.read(request.GET)).q:
        form = WatchForm(owner, instance=watch)
    else:
        form = WatchForm(owner, _from_a_search(asked))
    if "save" in request.POST and form.is_valid():
        saved = form.save()
        if saved.since:
            messages.success(request, _("Saved. You will be told of what arrives from now on."))
        else:
            messages.success(
                request, _("Saved. The watch is still paused: resume it to get alerts.")
            )
        return redirect("watch", saved.id)
    previewed = form.is_valid() or (watch and not form.is_bound)
    context = {
        "form": form,
        "watch": watch,
        "preview": watches.preview(form.instance) if previewed else None,
        "most_sent": MOST_SENT_A_DAY,
    }
    return render(request, "watches/watch_form.html", context, status=400 if form.errors else 200)


@feature.page("watches/<int:watch_id>/change/", "change_watch")
@require_POST
@login_required
def change_watch(request: HttpRequest, watch_id: int) -> HttpResponseBase:
    action = parameters.choice(request.POST, "do", ("test", "pause", "resume", "feed", "delete"))
    row = signed_in(request).watches.filter(id=watch_id)
    if action == "delete":
        # The second click of a double click finds nothing, which is no error.
        if row.delete()[0]:
            messages.success(request, _("The watch was deleted."))
        return redirect("watches")
    watch = get_object_or_404(row)
    match action:
        case "test" if outbox.may_ask(request):
            Delivery.objects.bulk_create(outbox.deliveries(watch, None))
            messages.success(request, _("A test is on its way. Reload to see how it went."))
        case "pause":
            outbox.pause(watch)
        case "resume":
            row.filter(since=None).update(since=clock.now())
        case "feed":
            row.update(feed_secret=new_secret())
            messages.success(request, _("The feed has a new address. The old one no longer works."))
    return redirect("watch", watch.id)


def _own(request: HttpRequest, watch_id: int) -> Watch:
    return get_object_or_404(Watch, id=watch_id, owner=request.user)


def _from_a_search(asked: OneSearch) -> dict[str, Any]:
    return {
        "query": asked.q,
        "name": _storyline_name(asked.q)[:NAME_LENGTH],
        "searched": asked.fields,
        "sources": sorted(asked.scope.sources),
        "categories": sorted(asked.scope.categories),
        "without": sorted(asked.scope.without),
        "provinces": sorted(asked.scope.provinces),
        "tones": sorted(asked.scope.tones),
        "promotion": "" if asked.scope.promotion is None else asked.scope.promotion,
        "kind": Watch.Kind.STORIES,
    }


def _storyline_name(query: str) -> str:
    """Names a watch on a whole storyline, whose number would say nothing in an alert."""
    try:
        root = parse(query).root
    except QueryError:  # the form says why
        return ""
    return names([root.storyline]).get(root.storyline, "") if isinstance(root, Term) else ""


def _alerts(request: HttpRequest, alerts: list[int], *others: int) -> dict[str, Any]:
    """Gives a page of the alerts, and marks those as read. `others` are articles listed too."""
    page = paginate(request, alerts)
    shown = watches.with_articles(list(page.object_list))
    if unread := [told.alert.id for told in shown if not told.alert.read]:
        Alert.objects.filter(id__in=unread).update(read=True)
    tones = article_tones([*others, *(told.alert.article_id for told in shown)])
    return {"page": page, "alerts": shown, "article_tones": tones}
