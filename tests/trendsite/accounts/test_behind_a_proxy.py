"""A proxy at its defaults names the site as 127.0.0.1, so every visitor would look local."""

import threading
from http.client import HTTPConnection

import pytest

from trendsite.management.commands.serve import web_server

READING = ["/", "/api/sources", "/export/"]


def answers(client, **request):
    return [client.get(address, **request).status_code for address in READING]


@pytest.mark.parametrize(
    ("setting", "sent"),
    [
        ({"PROXY": "127.0.0.1"}, {}),
        ({"SITE_URL": "https://news.example"}, {}),
        ({}, {"HTTP_X_FORWARDED_FOR": "192.0.2.7"}),
        ({}, {"HTTP_X_REAL_IP": "192.0.2.7"}),
        ({}, {"HTTP_FORWARDED": "for=192.0.2.7"}),
        ({}, {"HTTP_VIA": "1.1 Caddy"}),
        ({}, {"SERVER_PROTOCOL": "HTTP/1.0"}),
    ],
)
def test_any_sign_of_a_proxy_needs_a_sign_in(client, admin_client, settings, setting, sent):
    for name, value in setting.items():
        setattr(settings, name, value)
    assert answers(client, **sent) == [302, 401, 302]
    assert answers(admin_client, **sent) == [200] * 3
    settings.PUBLIC = True
    assert answers(client, **sent) == [200] * 3


def test_the_web_server_keeps_the_headers_of_a_proxy_that_nobody_named(transactional_db):
    server = web_server("127.0.0.1", 0)
    running = threading.Thread(target=server.run)
    running.start()
    connection, statuses = HTTPConnection("127.0.0.1", server.effective_port), []
    for headers in ({}, {"X-Forwarded-For": "192.0.2.7"}):
        connection.request("GET", "/api/sources", headers=headers)
        with connection.getresponse() as answer:
            statuses.append(answer.status)
            answer.read()
    connection.close()
    server.trigger.pull_trigger(server.close)
    running.join()
    server.task_dispatcher.shutdown()
    assert statuses == [200, 401]
