"""A person's own account: the e-mail address and the password."""

import logging

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views as auth
from django.contrib.auth.decorators import login_not_required, login_required
from django.contrib.auth.forms import PasswordResetForm
from django.contrib.auth.models import User
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from trendsite.accounts import passwords
from trendsite.accounts.roles import role_of

log = logging.getLogger(__name__)


class EmailForm(forms.ModelForm):
    # Whoever sets the address can reset the password.
    current_password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    class Meta:
        model = User
        fields = ["email"]
        help_texts = {"email": _("For alerts, briefings and a forgotten password.")}

    def clean_current_password(self) -> None:
        if not self.instance.check_password(self.cleaned_data["current_password"]):
            raise forms.ValidationError(_("That is not your password."))


@login_required
@never_cache
def account_page(request: HttpRequest) -> HttpResponse:
    user = User.objects.get(username=request.user.get_username())
    form = EmailForm(request.POST or None, instance=user)
    if form.is_valid():
        user.save(update_fields=["email"])
        messages.success(request, _("Your e-mail address is saved."))
        return redirect("account")
    context = {"form": form, "role": role_of(user).label, "can_mail": bool(settings.EMAIL_URL)}
    return render(request, "registration/account.html", context)


@login_not_required
def forgotten_page(request: HttpRequest) -> HttpResponse:
    """Mails a password link. The answer is the same whether or not the address is known."""
    form = PasswordResetForm(request.POST or None)
    if settings.EMAIL_URL and form.is_valid():
        for user in passwords.owners_to_mail(form.cleaned_data["email"]):
            try:
                passwords.mail_password_link(user)
            except OSError:
                log.exception("Could not mail a password link. Check EMAIL_URL.")
        messages.success(request, _("If an account has that address, a link is on its way to it."))
        return redirect("login")
    context = {"form": form, "can_mail": bool(settings.EMAIL_URL)}
    return render(request, "registration/forgotten.html", context)


class ChangePassword(SuccessMessageMixin, auth.PasswordChangeView):
    template_name = "registration/change_password.html"
    success_url = reverse_lazy("account")
    success_message = _("Your password is changed, and your other sessions are signed out.")


class ChoosePassword(SuccessMessageMixin, auth.PasswordResetConfirmView):
    template_name = "registration/choose_password.html"
    post_reset_login = True
    post_reset_login_backend = "django.contrib.auth.backends.ModelBackend"
    success_url = reverse_lazy("home")
    success_message = _("Your password is set, and you are signed in.")

    def get_user(self, uidb64: str) -> User | None:
        """The link's user, or None if they were shut out after it was made."""
        user = super().get_user(uidb64)
        return user if user and user.is_active else None
