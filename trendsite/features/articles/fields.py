"""Flattens an article into the fields from which the API and the export each take theirs."""

from typing import Any

from analytics.findings.articles.whole_articles import WholeArticle


def fields_of(whole: WholeArticle) -> dict[str, Any]:
    outlet = {"source": whole.source.host, "outlet": whole.source.name}
    return vars(whole.article) | vars(whole) | outlet
