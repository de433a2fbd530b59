from analytics.findings import warming
from analytics.findings.storylines import naming, queries
from analytics.findings.storylines.models import Storyline


def test_no_storyline_is_named_again_after_warming(demo, monkeypatch):
    warming.warm()
    monkeypatch.setattr(naming, "name_of", None)
    assert queries.names(Storyline.objects.values_list("id", flat=True))
