"""Says in plain words why a message was not delivered."""

import logging
import smtplib
import ssl

from django.utils.translation import gettext_noop as _

from common.problems import Problem

log = logging.getLogger(__name__)


def explained(error: BaseException) -> Problem:
    """Words an error for the reader. A library's own words go to the operator's log."""
    if error.args and isinstance(error.args[0], Problem):
        return error.args[0]
    log.warning("A message was not delivered: %r", error)
    return Problem(_sentence(error))


def _sentence(error: BaseException) -> str:
    match error:
        case smtplib.SMTPRecipientsRefused():
            return _("The mail server refused your e-mail address. Check it in your account.")
        case smtplib.SMTPAuthenticationError():
            return _("The mail server refused this site's password. Tell the site's operator.")
        case smtplib.SMTPSenderRefused():
            return _("The mail server refused this site as a sender. Tell the site's operator.")
        case smtplib.SMTPDataError():
            return _("The mail server refused the message.")
        case ssl.SSLError() | smtplib.SMTPNotSupportedError():
            return _(
                "No secure connection to the mail server could be made. Tell the site's operator."
            )
        case OSError():  # the webhooks' client words its own
            return _("The mail server could not be reached.")
    return _("The message could not be sent. The site's log has the cause.")
