"""The night as it really runs, in threads on a database file, after each kind of edit."""

from analytics.findings.blocks import editing as blocks
from analytics.findings.categories import editing as categories
from analytics.findings.related.models import WordVectors
from analytics.findings.stories import editing as stories
from analytics.models import Alias, BlockRule, Keyword, Phrase, StaleDay, StopWord, Story
from analytics.pipeline import runner
from crawler.models import Article, Category, Retention


def test_the_night_succeeds_after_each_kind_of_edit(demo):
    def with_a_vector():
        known = WordVectors.objects.get(category=None).keywords.tolist()
        return Keyword.objects.filter(id__in=known).order_by("id")

    assert WordVectors.objects.count() > 2
    aliased, meant, stopped = with_a_vector()[:3]
    Alias.objects.create(text=aliased.text, keyword=meant.text)
    StopWord.objects.create(text=stopped.text)
    Phrase.objects.create(text="người dân địa phương")
    blocks.put(BlockRule(text=demo.keyword("market-fire")), "admin")
    categories.correct(Article.objects.earliest("id").pk, Category.objects.first(), None)
    stories.merge(*Story.objects.filter(merged_into=None).values_list("id", flat=True)[:2], None)
    Retention.objects.update_or_create(pk=1, defaults={"days": 60})
    assert runner.run_all() == {}
    assert not {aliased, stopped} & set(with_a_vector())
    assert not StaleDay.objects.exclude(stage="postings").exists()
