"""What an installation has found, without the ids that depend on the order of work."""

from collections import Counter, defaultdict

from analytics import models
from analytics.findings.bursts.models import AllBursts
from analytics.findings.related.models import WordVectors
from analytics.models.search import Passage
from analytics.store.vocabulary import Vocabulary
from crawler.models import Article


def of_fresh_stages():
    vocabulary, keys = Vocabulary(), _keys()
    return {
        "articles": list(Article.objects.order_by("id").values_list("id", "url", "title")),
        "words": {row.pk: vocabulary.texts(row.ids) for row in models.ArticleWords.objects.all()},
        "passages": sorted(Passage.objects.values_list("id", flat=True)),
        "keywords": [
            (
                article,
                [keys[id] for id in day.top.row(n)],
                sorted(keys[id] for id in day.held.row(n)),
            )
            for day in models.DayKeywords.objects.order_by("day")
            for n, article in enumerate(day.articles["id"].tolist())
        ],
        "postings": sorted(
            (keys[keyword], row.articles.row(n).tolist())
            for row in models.Postings.objects.all()
            for n, keyword in enumerate(row.keywords)
        ),
        "stories": _stories(),
        "held back": models.Unchecked.objects.count(),
    }


def of_the_night():
    """The learnt models start at random by keyword id, so those only tell what they have read."""
    keys, themes = _keys(), models.ThemeModel.current()
    bursts = AllBursts.objects.get().bursts.tolist()
    vectors = WordVectors.objects.values_list("category", "articles")
    return {
        "classifiers": list(models.Classifier.objects.values_list("live", "examples")),
        "labelled days": models.DayLabels.objects.count(),
        "themes": (themes.counted, sorted(themes.articles)),
        "mixtures": _times_each(models.DayThemes, "entries"),
        "bursts": sorted((keys[keyword], *rest) for keyword, *rest in bursts),
        "topics": _times_each(models.WeekTopics, "places"),
        "related": {category: sorted(read) for category, read in vectors},
    }


def _keys():
    return dict(models.Keyword.objects.values_list("id", "key"))


def _times_each(model, field):
    rows = model.objects.values_list(field, flat=True)
    return Counter(article for row in rows for article in row["id"].tolist())


def _stories():
    days = models.DayStories.objects.values_list("entries", flat=True)
    given = [pair for entries in days for pair in entries[["id", "story"]].tolist()]
    survivors = models.Story.objects.survivors({story for _, story in given})
    members = defaultdict(list)
    for article, story in given:
        members[survivors[story].id].append(article)
    return sorted(map(sorted, members.values()))
