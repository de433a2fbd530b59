"""Writes a report as PowerPoint slides. It loads python-pptx, so import it only when needed."""

from collections.abc import Sequence

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from analytics.findings.reports.affairs import Affair
from analytics.findings.reports.report import Tally
from analytics.findings.reports.standing import Standing
from trendsite.reports.deck import (
    ACCENT,
    ACROSS,
    FAINT,
    HEIGHT,
    INK,
    MARGIN,
    MUTED,
    RULE,
    WHITE,
    Box,
    Deck,
    Series,
    Slide,
    Text,
)
from trendsite.reports.handout import PARTS, STANDINGS, TONES, Handout, reach, title_of
from trendsite.web import wording
from trendsite.web.links import outlet_link

BLUE, CORAL = "2F6690", "FF7A5C"
COLOURS = {Standing.BAD: "C8452D", Standing.NEUTRAL: "8F897C", Standing.GOOD: "4C8C6B"}
MOST_OUTLETS = 8
MOST_SPREAD = 3
LONGEST_NAME, LONGEST_TITLE = 40, 170


def slides(handout: Handout) -> bytes:
    """Gives the file. A slide that would have nothing to show is left out."""
    footer = f"{wording.excerpt(handout.title, 80)} · {capfirst(handout.dates)} · Trendsite"
    deck, report = Deck(handout.title, footer), handout.report
    _cover(deck, handout)
    _brief(deck, handout)
    if "summary" in handout.comments:
        slide, body = _slide(deck, handout, _("Comments"))
        lines = filter(str.strip, handout.comments["summary"].splitlines())
        slide.text(body.below(20), *(Text(line, 24, space=18) for line in lines))
    if report.worst or "worst" in handout.comments:
        ranked = _("Bad news for the subject, as a guess. The most widely reported comes first.")
        said = ranked if report.worst else handout.without_worst
        _affairs(*_slide(deck, handout, str(PARTS["worst"]), said, "worst"), report.worst, False)
    if spreading := [affair for affair in report.worst[:MOST_SPREAD] if affair.others]:
        _spread(*_slide(deck, handout, _("How the worst news spread")), spreading)
    if report.stories:
        _affairs(*_slide(deck, handout, str(PARTS["stories"]), "", "stories"), report.stories, True)
    if report.now.mentions and handout.kinds[1:]:
        _earned(deck, handout)
    if "voice" in handout.said:
        _voice(deck, handout)
    if report.now.rated:
        _tone_over_time(deck, handout)
        _outlets(deck, handout)
    if handout.alongside:
        _names(deck, handout)
    _counted(deck, handout)
    return deck.saved()


def _slide(
    deck: Deck, handout: Handout, title: str, said: str = "", part: str = ""
) -> tuple[Slide, Box]:
    """Starts a slide with what it shows and the writer's comment. Gives the room that is left."""
    slide, body = deck.slide(title), Box(MARGIN, 92, ACROSS, HEIGHT - 136)
    if said:
        slide.text(body._replace(top=86, height=38), Text(said, 15, MUTED))
        body = body.below(36)
    if comment := handout.comments.get(part):
        body = body._replace(height=body.height - 62)
        top = body.top + body.height + 8
        slide.rule(MARGIN, top, ACROSS, ACCENT)
        slide.text(Box(MARGIN, top + 8, 90, 20), Text(_("Comment"), 13, ACCENT, bold=True))
        slide.text(Box(MARGIN + 90, top + 8, ACROSS - 90, 48), Text(comment, 13))
    return slide, body


def _cover(deck: Deck, handout: Handout) -> None:
    slide = deck.cover(wording.excerpt(handout.title, LONGEST_TITLE))
    slide.text(Box(MARGIN, MARGIN, ACROSS, 24), Text(_("Press report").upper(), 16, CORAL, True))
    slide.rule(MARGIN, 296, ACROSS, CORAL, 3)
    dates, rivals = (
        Text(capfirst(handout.dates), 30, WHITE),
        Text(handout.rivals, 18, RULE, space=10),
    )
    slide.text(Box(MARGIN, 314, ACROSS, 140), dates, rivals)
    slide.text(Box(MARGIN, HEIGHT - 60, ACROSS, 20), Text("Trendsite", 14, FAINT, bold=True))


def _brief(deck: Deck, handout: Handout) -> None:
    slide, body = _slide(deck, handout, str(PARTS["summary"]))
    if handout.report.now.articles:
        for box, figure in zip(body._replace(height=110).columns(4), handout.figures, strict=True):
            is_bad = figure.only == "bad" and handout.report.now.bad
            value = Text(figure.value, 44, ACCENT if is_bad else INK, bold=True)
            slide.text(box, value, Text(figure.label, 15, bold=True), Text(figure.note, 12, MUTED))
        slide.rule(MARGIN, body.top + 116, ACROSS)
        body = body.below(134)
    said = [Text(sentence, 19, space=14) for sentence in handout.said.values()]
    slide.text(body, *said, *(Text(caveat, 12, MUTED, space=14) for caveat in handout.caveats))


def _affairs(slide: Slide, body: Box, affairs: Sequence[Affair], with_tone: bool) -> None:
    for number, (row, affair) in enumerate(zip(body.rows(5), affairs, strict=False), 1):
        if number > 1:
            slide.rule(row.left, row.top, row.width)
        row = row.below(8)
        slide.text(row._replace(width=30), Text(str(number), 20, FAINT, bold=True))
        title = _title(title_of(affair), 18, bold=True)
        facts = [affair.storyline.name if affair.storyline else "", reach(affair)]
        facts.append("" if affair.in_headline else _("In passing"))
        below = Text(" · ".join(filter(None, facts)), 13, MUTED, space=3)
        box = row._replace(left=row.left + 34, width=row.width - (140 if with_tone else 34))
        slide.text(box, title, below, link=outlet_link(affair.best.url))
        if with_tone:
            tone = Text(
                str(STANDINGS[affair.standing]), 13, COLOURS.get(affair.standing, MUTED), True
            )
            slide.text(row._replace(left=row.left + row.width - 100, width=100), tone, right=True)
    if with_tone:
        _mark_as_a_guess(slide)


def _mark_as_a_guess(slide: Slide) -> None:
    corner = Box(MARGIN + ACROSS - 200, 54, 200, 16)
    slide.text(corner, Text(_("Tone (a guess)"), 11, MUTED), right=True)


def _spread(slide: Slide, body: Box, affairs: Sequence[Affair]) -> None:
    steps = max(4, *(len(affair.spread) for affair in affairs))
    for box, affair in zip(body.columns(len(affairs), 36), affairs, strict=True):
        title = _title(title_of(affair), 17, bold=True)
        slide.text(box._replace(height=76), title, Text(reach(affair), 12, MUTED, space=3))
        slide.rule(box.left, box.top + 80, box.width, ACCENT)
        for row, article in zip(box.below(94).rows(steps), affair.spread, strict=False):
            assert article.published
            written = wording.moment if article.time_known else wording.day
            when = f"{written(article.published, 'short')} · {article.source.name}"
            lines = Text(when, 13, ACCENT, bold=True), _title(article.title, 17 - len(affairs))
            slide.text(row._replace(height=row.height - 6), *lines, link=outlet_link(article.url))


def _title(words: str, size: int, bold: bool = False) -> Text:
    return Text(wording.excerpt(words, LONGEST_TITLE), size, bold=bold)


def _periods(
    handout: Handout, now: Sequence[float | None], before: Sequence[float | None]
) -> list[Series]:
    both = [
        Series(capfirst(handout.dates), BLUE, now),
        Series(capfirst(handout.dates_before), FAINT, before),
    ]
    return both if handout.report.before.articles else both[:1]


def _earned(deck: Deck, handout: Handout) -> None:
    slide, body = _slide(deck, handout, _("Earned coverage and the rest"), handout.said["earned"])
    _keys, labels, now, before = zip(*handout.kinds, strict=True)
    slide.bars(body, labels, _periods(handout, now, before))


def _voice(deck: Deck, handout: Handout) -> None:
    slide, body = _slide(deck, handout, str(PARTS["voice"]), handout.said["voice"], "voice")
    voices, (left, right) = handout.report.voices, body.columns(2)
    names = [wording.excerpt(voice.name, LONGEST_NAME) for voice in voices]
    now, before = [v.now.earned for v in voices], [v.before.earned for v in voices]
    shares = (
        [n / sum(counts) if any(counts) else None for n in counts] for counts in (now, before)
    )
    slide.bars(left, names, _periods(handout, *shares), number_format="0.0%")
    headings = ["", _("Mentions"), _("Earned coverage"), _("Good news"), _("Bad news")]
    counts = ((v.now.mentions, v.now.earned, v.now.good, v.now.bad) for v in voices)
    rows = [[name, *map(wording.number, row)] for name, row in zip(names, counts, strict=True)]
    slide.table(right.below(10), [headings, *rows], 130)
    _mark_as_a_guess(slide)


def _tones(tallies: Sequence[Tally]) -> list[Series]:
    return [
        Series(
            str(STANDINGS[tone]),
            COLOURS[tone],
            [tally.standings[tone] if tally.articles else None for tally in tallies],
        )
        for tone in TONES
    ]


def _tone_over_time(deck: Deck, handout: Handout) -> None:
    report, said = handout.report, handout.said["tone"]
    if missing := len(report.uncollected):
        said += " " + _("Days not collected in this period: %(now)d.") % {"now": missing}
    slide, body = _slide(deck, handout, str(PARTS["tone"]), said, "tone")
    tallies = [interval.tally for interval in report.intervals]
    form = "short" if len(report.scope.days) <= 366 else "day"
    days = [wording.day(interval.first_day, form) for interval in report.intervals]
    if report.scope.months == 1:
        days = [str(interval.first_day.day) for interval in report.intervals]
    others = [tally.mentions - tally.rated if tally.articles else None for tally in tallies]
    units = {
        "day": _("Articles a day"),
        "week": _("Articles a week"),
        "month": _("Articles a month"),
    }
    series = [*_tones(tallies), Series(_("Other mentions"), RULE, others)]
    slide.columns(body, days, series, units[report.step])


def _outlets(deck: Deck, handout: Handout) -> None:
    naming = [outlet for outlet in handout.report.outlets if outlet.now.mentions]
    outlets, said = naming[:MOST_OUTLETS], _("Earned articles by tone, as a guess.")
    if naming[MOST_OUTLETS:]:
        said += " " + _("The workbook has all %(count)d outlets.") % {"count": len(naming)}
    slide, body = _slide(deck, handout, _("Tone by outlet"), said)
    names = [wording.excerpt(outlet.name, LONGEST_NAME) for outlet in outlets]
    slide.bars(body._replace(width=500), names, _tones([o.now for o in outlets]), stacked=True)
    rows = [
        [
            name,
            wording.number(outlet.now.mentions),
            wording.number(outlet.now.in_headline),
            wording.number(outlet.before.mentions) if outlet.before.articles else "–",
        ]
        for name, outlet in zip(names, outlets, strict=True)
    ]
    headings = ["", _("Mentions"), _("In the headline"), _("Before")]
    slide.table(
        body._replace(left=MARGIN + 530, width=ACROSS - 530).below(10), [headings, *rows], 110
    )


def _names(deck: Deck, handout: Handout) -> None:
    said = _("Earned articles that name them too.")
    slide, body = _slide(deck, handout, _("Named alongside"), said)
    for box, (kind, names) in zip(body.columns(2), handout.alongside.items(), strict=False):
        slide.text(box._replace(height=20), Text(kind, 15, bold=True))
        texts = [wording.excerpt(name.text, LONGEST_NAME) for name in names]
        counts = Series(_("Articles"), BLUE, [name.articles for name in names])
        slide.bars(box.below(24), texts, [counts], longest=1.15 * handout.most_alongside)


def _counted(deck: Deck, handout: Handout) -> None:
    slide, body = _slide(deck, handout, _("What was counted"))
    left, right = body.columns(2, 48)
    slide.text(left, *(Text(line, 13, space=8) for line in handout.provenance.statements()))
    slide.text(right, *(Text(line, 13, MUTED, space=12) for line in handout.method))
