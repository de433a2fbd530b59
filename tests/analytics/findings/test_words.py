from datetime import date

import pytest
from django.db.models import F

from analytics.findings.words import stage as words
from analytics.models import ArticleWords, StaleDay, Word
from analytics.models.days import filing_day
from analytics.store.vocabulary import Vocabulary
from analytics.text import segmentation
from common import clock
from crawler.models import Article, Source

pytestmark = pytest.mark.django_db

MONDAY, TUESDAY = date(2025, 3, 3), date(2025, 3, 4)


def add(title, day=MONDAY, **fields):
    source, _ = Source.objects.get_or_create(host="tin.example")
    return Article.objects.create(
        source=source, key=title[:64], title=title, day=day, first_seen=clock.now(), **fields
    )


def edit(article, **fields):
    Article.objects.filter(pk=article.pk).update(changed=True, revision=F("revision") + 1, **fields)


def stored(article):
    return Vocabulary().texts(ArticleWords.objects.get(article=article).ids)


def stale_days(stage):
    return set(StaleDay.objects.filter(stage=stage).values_list("day", flat=True))


def test_title_lead_and_body_are_stored_with_their_sentence_ends():
    article = add("Học sinh nghỉ", description="Trời mưa.", body="Đường ngập. Học sinh về")

    assert (words.backlog(), sum(words.run()), words.backlog()) == (1, 1, 0)

    assert "|".join(stored(article)) == "Học sinh|nghỉ||Trời|mưa|.||Đường|ngập|.||Học sinh|về|"
    assert (article.words.title_end, article.words.lead_end) == (3, 7)
    assert Word.objects.filter(text="Học sinh").count() == 1
    assert stale_days("keywords") == stale_days("stories") == {MONDAY}


def test_an_article_that_moves_outdates_both_days():
    article = add("Mưa")
    list(words.run())
    StaleDay.objects.all().delete()
    edit(article, day=TUESDAY, title="Nắng")

    list(words.run())

    assert stored(article) == ["Nắng", ""]
    assert stale_days("keywords") == {MONDAY, TUESDAY}


def test_the_newest_go_first_and_the_undated_last(monkeypatch):
    monkeypatch.setattr(words, "BATCH", 1)
    undated, old, _ = add("Gió", None), add("Mưa", MONDAY), add("Nắng", TUESDAY)

    waiting = [set(Article.objects.filter(changed=True)) for _ in words.run()]

    assert waiting == [{undated, old}, {undated}, set()]
    assert undated.words.day == filing_day(undated.pk, None)


def test_an_edit_or_deletion_during_the_run_is_not_lost(monkeypatch):
    monkeypatch.setattr(words, "BATCH", 1)
    monkeypatch.setattr(words, "THREADS", 3)
    add("Nắng", TUESDAY)
    edited, deleted = add("Mưa"), add("Gió")
    run = words.run()
    next(run)  # all three have been read

    edit(edited, title="Bão")
    deleted.delete()
    list(run)

    assert stored(edited) == ["Bão", ""]
    assert (words.backlog(), ArticleWords.objects.count()) == (0, 2)


def test_an_article_that_raises_does_not_block_the_rest(monkeypatch, caplog):
    real = segmentation.segment_packed

    def fragile(texts):
        if "Hỏng" in texts:
            raise ValueError
        return real(texts)

    monkeypatch.setattr(segmentation, "segment_packed", fragile)
    bad, good = add("Hỏng"), add("Mưa")

    list(words.run())

    assert (ArticleWords.objects.count(), stored(good), words.backlog()) == (1, ["Mưa", ""], 0)
    assert f"Article {bad.pk} made the words stage fail" in caplog.text


def test_a_broken_installation_leaves_articles_waiting(monkeypatch):
    monkeypatch.setattr(segmentation, "segment_packed", lambda texts: 1 / 0)
    add("Mưa")
    with pytest.raises(ZeroDivisionError):
        list(words.run())
    assert words.backlog() == 1


def test_an_endless_token_can_be_stored():
    token = "".join(chr(0x20000 + n * 7919 % 40_000) for n in range(5000))
    article = add("Mưa", body=token)
    list(words.run())
    assert stored(article)[2] == token[:200]


def test_ids_are_dense_and_shared_between_runs():
    texts = [f"từ {n}" for n in range(2500)]
    first = Vocabulary().ids(texts[:1500])
    again = Vocabulary().ids(texts)
    assert again[:1500].tolist() == first.tolist()
    assert again.max() - again.min() == 2499
    assert Vocabulary().texts(again) == texts
