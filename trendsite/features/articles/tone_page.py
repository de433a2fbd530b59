"""Shows an article's tone, and takes an editor's correction of it."""

from typing import Any

from django.contrib.auth.decorators import login_required, permission_required
from django.http import Http404, HttpRequest, HttpResponseBase, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_POST

from analytics.findings.tones import editing
from analytics.findings.tones.queries import Tone, article_tones
from analytics.methods.tone.scale import TONES
from analytics.store.visible import visible_articles
from trendsite.features.articles.feature import feature
from trendsite.web import page, parameters
from trendsite.web.wording import TONE_LABELS

PERMISSION = "analytics.change_tonecorrection"
SIGNS = {"bad": "−", "neutral": "=", "good": "+"}
ANSWERS: dict[str, dict[str, int]] = {
    **{name: {"tone": tone} for name, tone in TONES.items()},
    "promotion": {"promotion": True},
    "independent": {"promotion": False},
}


def mark(request: HttpRequest, article: int, tone: Tone | None, in_full: bool) -> dict[str, Any]:
    """Builds the context of tones/mark.html."""
    return {
        "article": str(article),
        "tone": tone,
        "label": tone and TONE_LABELS[tone.name],
        "in_full": in_full,
        "may_correct": request.user.has_perm(PERMISSION),
        "buttons": [(name, SIGNS[name], label) for name, label in TONE_LABELS.items()],
    }


@feature.page("articles/tone/", "correct_tone")
@require_POST
@login_required
@permission_required(PERMISSION, raise_exception=True)
def correct_tone(request: HttpRequest) -> HttpResponseBase:
    pressed = QueryDict(request.POST.get("correction", "")[: parameters.LONGEST_TEXT])
    article = parameters.number(pressed, "article", 0)
    answer = parameters.choice(pressed, "answer", ["", *ANSWERS, "undo"])
    if not (answer and visible_articles([article]) and article_tones([article])):
        raise Http404
    if answer == "undo":
        editing.withdraw(article)
    else:
        editing.correct(article, request.user, **ANSWERS[answer])
    if "next" in request.POST:
        return page.back(request, "articles")
    # From tones.js, which stays on its page.
    tone = article_tones([article]).get(article)
    return render(
        request, "tones/mark.html", mark(request, article, tone, "in_full" in request.POST)
    )
