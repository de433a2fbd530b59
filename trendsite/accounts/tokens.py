"""A user's own API tokens."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache

from common import clock
from trendsite.accounts.one_at_a_time import DOUBLE_CLICK, one_at_a_time
from trendsite.models.tokens import MOST_TOKENS, ApiToken
from trendsite.web import parameters
from trendsite.web.access import signed_in


class TokenForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("What it is for"), max_length=100)


@never_cache
@login_required
def tokens_page(request: HttpRequest) -> HttpResponseBase:
    user = signed_in(request)
    own = ApiToken.objects.filter(user=user)
    if revoked := parameters.number(request.POST, "revoke", 0):
        if own.filter(pk=revoked).delete()[0]:
            messages.success(request, _("The token has been revoked."))
        return redirect("tokens")
    form, secret = TokenForm(request.POST or None), ""
    if form.is_valid():
        name = form.cleaned_data["name"]
        with one_at_a_time(user):
            # After a double click the browser shows only the second answer, and so its secret.
            own.filter(name=name, last_used=None, created__gt=clock.now() - DOUBLE_CLICK).delete()
            if own.count() < MOST_TOKENS:
                # Shown in this answer, as a redirect would have to store it.
                form, secret = TokenForm(), ApiToken.issue(user, name)
            else:
                problem = _("You can have at most %(most)d tokens. Revoke one first.")
                form.add_error("name", problem % {"most": MOST_TOKENS})
    return render(request, "api/tokens.html", {"form": form, "secret": secret, "tokens": own})
