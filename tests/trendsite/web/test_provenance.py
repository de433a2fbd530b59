from datetime import date

from analytics.findings.search.matching import Search, parse
from analytics.store.scope import Scope
from common import clock
from crawler.models import CollectedDay, Source
from trendsite.web.provenance import Provenance


def march(day):
    return date(2025, 3, day)


def test_it_names_the_query_the_outlets_and_each_kind_of_gap(db):
    one, other, never = (
        Source.objects.create(host=f"{name}.example", name=name) for name in ("A", "B", "C")
    )
    CollectedDay.add(one, map(march, [1, 2, 5, 6, 7, 9, 10]))
    CollectedDay.add(other, map(march, [1, 2]))
    scope = Scope.of_days(march(1), march(10))
    lines = dict(Provenance(scope, searches=[Search(parse("bão NOT giá"), "title")]).lines())
    assert lines.pop("Counted").endswith(f"{clock.today().year} (UTC+7), Trendsite")
    assert lines == {
        "Query": "bão NOT giá",
        "Fields": "Titles only",
        "Period": "1–10 Mar 2025",
        "Outlets": "All. Collected: A; B",
        "Categories": "All",
        "Out of": "Every article of these outlets and categories",
        "Gaps": "Nothing collected: 3–4 Mar 2025; 8 Mar 2025. Missing by outlet: B, 8 days.",
    }

    two_days = Scope.of_days(march(1), march(2))
    assert dict(Provenance(two_days).lines())["Gaps"] == "None"
    chosen = Scope(two_days.start, two_days.end, frozenset([one.id, never.id]), frozenset([0]))
    lines = dict(Provenance(chosen).lines())
    assert (lines["Outlets"], lines["Categories"]) == ("A; C", "Uncategorised")
    assert lines["Gaps"] == "Missing by outlet: C, 2 days."
