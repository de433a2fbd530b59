from analytics.findings.storylines import queries
from tests.story_desk import desk  # noqa: F401
from tests.storyline_desk import storyline_from

# ruff: noqa: F811


def storylines_of(desk, *events):
    """The ids of a storyline for each day and title, which three outlets report."""
    reports = [
        [desk.publish(f"event {on}", on=on, by=outlet, title=title) for outlet in "abc"]
        for on, title in events
    ]
    desk.analyse()
    return [storyline_from([desk.story(*articles)], "") for articles in reports]


def test_namesakes_are_told_apart_by_their_first_days(desk):
    first, second = storylines_of(desk, (0, "Động đất ở Peru"), (30, "Động đất ở Peru"))
    assert queries.names([first]) == {first: "Động đất ở Peru"}
    assert queries.names([first, second]) == {
        first: "Động đất ở Peru (01/03/2025)",
        second: "Động đất ở Peru (31/03/2025)",
    }


def test_a_storyline_with_no_short_name_goes_by_a_headline(desk):
    title = "Hơn 80 dự án khởi công, tổng vốn 3 tỉ đồng"
    [id] = storylines_of(desk, (0, title))
    assert queries.names([id]) == {id: title}
