"""Django's SMTP backend, with the server's certificate verified by the operating system."""

import ssl
from functools import cached_property

import truststore
from django.core.mail.backends.smtp import EmailBackend


class Backend(EmailBackend):
    @cached_property
    def ssl_context(self) -> ssl.SSLContext:
        return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
