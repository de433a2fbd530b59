"""Flattens an article into the fields from which the API and the export each take theirs."""

from dataclasses import fields
from typing import Any

from analytics.findings.articles.whole_articles import WholeArticle
from analytics.findings.tones.queries import Tone


def fields_of(whole: WholeArticle) -> dict[str, Any]:
    outlet = {"source": whole.source.host, "outlet": whole.source.name}
    tone = vars(whole.tone) if whole.tone else {field.name: None for field in fields(Tone)}
    return vars(whole.article) | vars(whole) | outlet | tone | {"tone": tone["name"]}
