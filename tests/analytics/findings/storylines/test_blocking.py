import pytest

from analytics.findings.blocks import editing as blocks
from analytics.findings.storylines import editing, queries
from analytics.findings.storylines.columns import storyline_column
from analytics.findings.storylines.models import DayStorylines
from analytics.models import BlockRule
from analytics.store import mask, table
from analytics.store.story_columns import story_columns
from tests.analytics.findings.storylines.season import whole_season


@pytest.fixture
def lekima(db):
    """Its id and its articles."""
    id, everything = whole_season().id_of("Lekima lands"), table.unmasked()
    return id, everything.where(storyline_column(everything) == id)


def test_a_block_holds_when_the_storyline_is_regrouped(lekima):
    id, articles = lekima
    rule = blocks.put(BlockRule(kind="storyline", storyline_id=id), "admin")
    DayStorylines.objects.all().delete()
    everything = table.unmasked()
    assert id not in storyline_column(everything)
    assert everything.id[mask.matching(everything, [rule])].tolist() == articles.id.tolist()


def test_an_editors_name_is_not_shown_while_one_of_its_stories_is_blocked(lekima):
    id, articles = lekima
    editing.rename(id, "Vỡ đê sau bão", None)
    story = int(story_columns(articles).story[-1])
    rule = blocks.put(BlockRule(kind="story", story_id=story), "admin")
    assert queries.names([id])[id] != "Vỡ đê sau bão"
    blocks.lift(rule, "admin")
    assert queries.names([id])[id] == "Vỡ đê sau bão"
