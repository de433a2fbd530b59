"""Links with which a person chooses a password: on joining, or after forgetting it."""

from collections.abc import Iterator

from django.conf import settings
from django.contrib.auth.forms import PasswordResetForm
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.encoding import force_bytes
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _

from trendsite.web import counters

SECONDS_BETWEEN_MAILS = 300


def password_link(user: User) -> str:
    """A link that sets a password once, within three days. It ignores the Host header."""
    who = urlsafe_base64_encode(force_bytes(user.pk))
    token = default_token_generator.make_token(user)
    return settings.SITE_URL + reverse("password_reset_confirm", args=[who, token])


def mail_password_link(user: User) -> None:
    """Mails the link. Raises OSError if the mail server does not take it."""
    context = {"name": user.get_username(), "link": password_link(user)}
    body = render_to_string("registration/password_link.txt", context)
    send_mail(_("Choose your Trendsite password"), body, None, [user.email])


def owners_to_mail(email: str) -> Iterator[User]:
    """The accounts with this address. Anyone may ask, so none is written to twice in a row."""
    for user in PasswordResetForm().get_users(email):
        if counters.add(f"password-link-{user.pk}", 1, SECONDS_BETWEEN_MAILS) == 1:
            yield user
