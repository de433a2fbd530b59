"""Schemathesis calls every route with values made from the OpenAPI description, right and wrong.

For a wider search, set SCHEMA_EXAMPLES to a few hundred.
"""

import os

import pytest
import schemathesis
from django.core.wsgi import get_wsgi_application
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode, checks

from analytics.findings.storylines.columns import storyline_column
from analytics.models import Story, Theme, Topic
from analytics.store import table
from crawler import lookup
from crawler.models import Article, Category, Source
from trendsite.models import ApiToken
from trendsite.web import limits

FEW = settings(
    max_examples=int(os.environ.get("SCHEMA_EXAMPLES", "4")),
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)


@pytest.fixture
def real_values(demo):
    """Made-up names and dates would only ever reach a refusal or an empty period."""
    words, story = [demo.keyword("market-fire"), "bão"], Story.objects.latest("id").id
    days = [str(demo.peak("market-fire")), str(demo.start.date())]
    theme, topic = Theme.objects.first().id, Topic.objects.last().id
    return {
        **dict.fromkeys(["q", "keyword", "trend"], words),
        **dict.fromkeys(["day", "from", "to", "as_of", "against", "week"], days),
        **dict.fromkeys(["story", "ongoing", "story_id"], (story,)),
        **dict.fromkeys(["theme", "theme_id"], (theme,)),
        **dict.fromkeys(["topic", "topic_id"], (topic,)),
        **dict.fromkeys(
            ["storyline", "storyline_id"], (int(storyline_column(table.unmasked()).max()),)
        ),
        "at": [f"{days[0]}T07:00"],
        "article_id": [Article.objects.last().id],
        **dict.fromkeys(["source", "outlet"], (Source.objects.first().host,)),
        "category": [Category.objects.first().name],
        "dataset": ["trends", "keywords", "bursts", "themes", "topics"],
    }


def plain_case(operation, real_values):
    """One that is sure to be answered, so that the shape of every answer is checked."""

    def filled(parameters):
        needed = (p.name for p in parameters if p.is_required or p.name in ("q", "source"))
        return {name: real_values[name][0] for name in needed}

    body = {"body": {"title": "Cháy chợ"}} if operation.body else {}
    return operation.Case(
        path_parameters=filled(operation.path_parameters), query=filled(operation.query), **body
    )


def test_every_answer_is_as_described(real_values, admin_user, monkeypatch):
    def unreachable(address):
        raise lookup.NotRead("No made-up address is fetched.")

    monkeypatch.setattr(lookup, "fetch", unreachable)
    monkeypatch.setattr(limits, "REQUESTS_A_MINUTE", 10**9)
    headers = {"Authorization": f"Bearer {ApiToken.issue(admin_user, 'test')}"}
    headers["Accept-Encoding"] = "identity"  # its WSGI client does not decompress
    schema = schemathesis.openapi.from_wsgi("/api/openapi.json", get_wsgi_application())
    wanted = [
        checks.not_a_server_error,
        checks.status_code_conformance,
        checks.content_type_conformance,
        checks.response_schema_conformance,
    ]

    def call(case):
        return case.call_and_validate(headers=headers, checks=wanted).status_code

    def try_out(operation, mode):
        @FEW
        @given(operation.as_strategy(mode), st.data())
        def each(case, data):
            for values in (case.query or {}, case.path_parameters or {}):
                for name in sorted(values.keys() & real_values.keys()):
                    if data.draw(st.integers(0, 3)) < 3:
                        values[name] = data.draw(st.sampled_from(real_values[name]))
            call(case)

        each()

    for operation in (found.ok() for found in schema.get_all_operations()):
        assert call(plain_case(operation, real_values)) == 200, operation.label
        if operation.body or list(operation.iter_parameters()):
            try_out(operation, GenerationMode.POSITIVE)
            try_out(operation, GenerationMode.NEGATIVE)
