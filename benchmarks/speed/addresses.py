"""Every page and API route: as it opens, and where it takes dates, over all of them."""

from datetime import timedelta

import numpy as np
from django.contrib.auth.models import User

from analytics.findings.keywords.queries import keyword_texts, top_keywords
from analytics.findings.names.queries import most_named
from analytics.findings.stories.main_stories import period
from analytics.findings.storylines.columns import storyline_groups
from analytics.findings.topics import queries
from analytics.methods.names.kinds import Kind
from analytics.store import postings, table
from analytics.store.scope import Scope, analysed_span
from analytics.store.theme_columns import theme_columns
from common import clock
from crawler.models import Source
from trendsite.alerts import unsubscribing
from trendsite.models import Save, SavedReport, Watch
from trendsite.models.watches import new_secret

PAGES = """
    /sign-in/ /status/ /health /admin/ /admin/crawler/article/ /account/tokens/
    / /?{day} /?{day}&order=rise /?{day}&keywords=most&n=50
    /?{month} /?{all} /?{all}&source={outlet}
    /keyword/?q=bão /keyword/?q={commonest} /keyword/?q=bao+{name}
    /related/?q=bão /related/?q=bão&{all}
    /search/?q={name} /search/?q=bão /search/?q=(bão+OR+lũ)+NOT+Philippines /search/?q=kalmegi
    /search/suggestions/?q=bao
    /compare/?q=bão&q=lũ /compare/?q=bão&across=outlets
    /report/?q={name}&{month} /report/?q=bão&{all} /briefing/?{day} /briefing/?{week}
    /report/?q={name}&rival=bão&rival={person}&{month} /reports/new/?q={name} /reports/{report}/
    /reports/{report}/edit/ /shared/{shared}/
    /reports/{report}/?download=slides /reports/{report}/?download=workbook
    /bursts/ /bursts/?{all} /graph/ /graph/?{all} /coverage/ /coverage/?{all}
    /articles/ /articles/?{all} /articles/?keyword={commonest} /articles/?theme={theme}
    /articles/{article}/ /stories/ /stories/?{all} /stories/{story}/
    /stories/?group=story /storylines/{storyline}/ /storylines/{storyline}/?order=oldest
    /storylines/{storyline}/edit/ /articles/?storyline={storyline}
    /search/?q=storyline:{storyline} /search/?q=bão&order=oldest
    /names/ /names/?{all} /names/?{month}&province=Huế /names/{person_id}/edit/ /names/edits/
    /keyword/?q={person} /search/?q=person:"{person}" /compare/?q=person:"{person}"&q=place:Huế
    /articles/?name={person} /?{day}&province=Huế
    /?{day}&promotion=false /articles/?{all}&tone=bad
    /themes/ /themes/?by=outlet /themes/?{all} /themes/{theme}/ /themes/{theme}/?{all}
    /topics/ /topics/{topic}/ /for-you/ /saved/ /export/?q=bão
    /watches/ /watches/new/ /watches/{watch}/ /watches/{watch}/edit/ /feeds/{feed}.xml
    /unsubscribe/{unsubscribe}/
"""
ROUTES = """
    /api/docs /api/openapi.json /api/sources /api/categories /api/status /api/exports
    /api/articles /api/articles?{all} /api/articles?q=bão /api/articles/{article}
    /api/search?q=bão /api/search/completions?q=bao /api/compare?q=bão&q=lũ
    /api/top-news?{day} /api/top-news?{month}
    /api/trends?{day} /api/trends?{all} /api/keywords?{day} /api/keywords?{all}
    /api/timeline?keyword={commonest} /api/timeline?q=bão /api/timeline/bursts?keyword=bão
    /api/bursts /api/bursts?{all} /api/related?keyword=bão
    /api/cooccurring?keyword={commonest}&{all}
    /api/stories /api/stories?{all} /api/stories/{story} /api/coverage?outlet={outlet} /api/graph
    /api/storylines /api/storylines?{all} /api/storylines/{storyline}
    /api/search?q=bão&group=storyline
    /api/names /api/names?q=bão /api/names/rising /api/provinces
    /api/themes /api/themes?{all} /api/themes/{theme} /api/topics /api/topics/flow
    /api/topics/{topic} /api/report?q={name}&{month} /api/briefing?{day}
    /api/watches /api/alerts /api/saved /api/for-you /api/exports/trends?{day}
"""
COMMON_PHRASES = """
    /search/?q=việt+nam /search/?q="việt+nam" /search/?q=của /report/?q=việt+nam&{month}
    /compare/?q=của&across=categories /api/search?q=việt+nam /api/articles?q=việt+nam
    /compare/?q=bão&q=lũ&q=sạt+lở&q=hạn+hán&q=động+đất
"""
GROUPS = {"pages": PAGES, "API": ROUTES, "common words": COMMON_PHRASES}


def arguments(reader: User) -> dict[str, object]:
    """What the addresses name in this installation. Gives the reader a watch and some saves."""
    first, last = analysed_span() or (clock.today(), clock.today())
    day, everything = last - timedelta(days=7), Scope.of_days(first, last)
    recent = table.load(Scope.of_days(day, day))
    for article in recent.id[:5].tolist():
        Save.objects.get_or_create(owner=reader, article_id=article)
    watch, _ = Watch.objects.get_or_create(
        owner=reader, query="bão", defaults={"language": "vi", "since": clock.now()}
    )
    month = {"first_day": day - timedelta(days=29), "last_day": day}
    report, _ = SavedReport.objects.get_or_create(
        owner=reader, query="bão", defaults={**month, "share_secret": new_secret()}
    )
    archive = table.load(everything)
    holders = postings.holders(archive, archive.tally("head").commonest(20))
    commonest = max(holders, key=lambda keyword: len(holders[keyword]))
    names = [k.text for k in top_keywords(Scope.of_days(day, day), 50) if not k.text.islower()]
    [person] = most_named(archive, Kind.PERSON, 1)
    return {
        "day": f"day={day}",
        "week": f"from={day - timedelta(days=6)}&to={day}",
        "month": f"from={day - timedelta(days=29)}&to={day}",
        "all": f"from={first}&to={last}",
        "commonest": keyword_texts([commonest])[commonest],
        "name": names[len(names) // 2],
        "person": person.text,
        "person_id": person.id,
        "outlet": Source.objects.get(id=np.bincount(recent.source).argmax()).host,
        "article": int(recent.id[0]),
        "story": int(period(everything).ranked[0]),
        "storyline": next(iter(storyline_groups(archive)), 0),
        "theme": int(np.bincount(theme_columns(recent).main)[1:].argmax()) + 1,
        "topic": queries.week_of(everything, day).leaves()[0].id,
        "watch": watch.pk,
        "report": report.pk,
        "shared": report.share_secret,
        "feed": watch.feed_secret,
        "unsubscribe": unsubscribing.token("watch", watch.pk),
    }
