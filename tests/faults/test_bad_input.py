"""An article, or a whole day, makes a stage raise or kills its process."""

from datetime import timedelta
from itertools import chain

from analytics.models import DayKeywords, DayStories, Postings
from analytics.pipeline import stages
from crawler.models import Source
from crawler.outlets.fields import ArticleFields
from crawler.store import store
from tests.faults.conftest import DAYS, END
from tests.processes import wait_until

READERS = ["words", "search", "keywords", "stories"]


def test_a_bad_article_is_left_out_and_the_rest_of_its_day_is_not(on_sqlite, undisturbed):
    when = END - timedelta(days=5)
    bad = [
        ArticleFields(f"https://x.example/{s}", f"Tin poison{s}{how}", published=when)
        for s, how in zip(READERS, ["", "", "", "dies"], strict=True)
    ]
    with on_sqlite.database():
        store(Source.objects.first(), bad)
    (on_sqlite.faults / "poison").touch()
    on_sqlite.serve()

    found = on_sqlite.findings_at_the_end()
    good, stored = found["articles"][: -len(bad)], found["articles"][-len(bad) :]
    assert good == undisturbed["articles"]
    for finding in ("words", "passages", "held back"):
        assert found[finding] == undisturbed[finding]
    # Phrases and stories may have been found with one article more, and so may differ a little.
    assert sorted(chain(*found["stories"])) == [id for id, _, _ in good]
    assert [row[0] for row in found["keywords"]] == [row[0] for row in undisturbed["keywords"]]
    on_sqlite.wait_until_status_says(
        "“Learning phrases” failed",
        "4 articles made a step fail, and are left out",
        *(
            f"Article {id} made “{stages.declared()[stage].label}” fail. It is still stored"
            for (id, _, _), stage in zip(stored, READERS, strict=True)
        ),
    )


def test_a_bad_day_holds_up_no_other_and_is_tried_again(on_sqlite, undisturbed):
    day = END.date() - timedelta(days=DAYS - 1)
    (on_sqlite.faults / "bad-day").write_text(str(day))
    on_sqlite.serve()
    with on_sqlite.database():
        wait_until(lambda: DayStories.objects.count() == DayKeywords.objects.count() + 1 > DAYS)
        wait_until(Postings.objects.exists)
        assert not DayKeywords.objects.filter(day=day).exists()
    on_sqlite.wait_until_status_says("Something needs a look", "1 day failed; will be tried again")

    (on_sqlite.faults / "bad-day").unlink()
    assert on_sqlite.findings_at_the_end() == undisturbed
    on_sqlite.wait_until_status_says("“Choosing keywords” failed on 5 Jun 2025")
