"""Puts a report into words, once, for its page, its mail, its slides and its workbook."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from django.utils.text import capfirst, slugify
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from analytics.findings.names.queries import CountedName
from analytics.findings.reports.affairs import Affair
from analytics.findings.reports.report import Report, Voice
from analytics.findings.reports.standing import Standing
from analytics.store.scope import Scope
from trendsite.web import wording
from trendsite.web.provenance import Line, Provenance

STANDINGS = {
    Standing.BAD: wording.TONE_LABELS["bad"],
    Standing.NEUTRAL: wording.TONE_LABELS["neutral"],
    Standing.GOOD: wording.TONE_LABELS["good"],
    Standing.UNRATED: gettext_lazy("Not rated"),
    Standing.PROMOTION: gettext_lazy("Promotion"),
    Standing.TOURNAMENT: gettext_lazy("In a tournament’s name"),
    Standing.DIGEST: gettext_lazy("Digests and daily columns"),
}
TONES = (Standing.BAD, Standing.NEUTRAL, Standing.GOOD)
# The parts on which the writer can comment.
PARTS = {
    "summary": gettext_lazy("In brief"),
    "worst": gettext_lazy("The worst news"),
    "stories": gettext_lazy("Main storylines"),
    "tone": gettext_lazy("Tone over time"),
    "voice": gettext_lazy("Share of voice"),
}
LONGEST_FILE_NAME = 60


class Figure(NamedTuple):
    value: str
    label: str
    note: str
    only: str = ""  # which mentions are behind it


class Kind(NamedTuple):
    """Earned coverage, or one of the kinds of mention that are kept apart from it."""

    key: str
    label: str
    now: int
    before: int


class Share(NamedTuple):
    voice: Voice
    now: str
    before: str


@dataclass(frozen=True)
class Handout:
    report: Report
    name: str = ""
    written: Mapping[str, str] = field(default_factory=dict)  # comments, by the keys of PARTS

    @property
    def title(self) -> str:
        return self.name or self.report.subject.name

    @property
    def dates(self) -> str:
        return dates_of(self.report.scope)

    @property
    def dates_before(self) -> str:
        return dates_of(self.report.earlier)

    @property
    def rivals(self) -> str:
        names = ", ".join(voice.name for voice in self.report.voices[1:])
        return names and _("Compared with %(rivals)s") % {"rivals": names}

    @property
    def file_name(self) -> str:
        name = slugify(self.title.lower().replace("đ", "d"))[:LONGEST_FILE_NAME] or "report"
        return f"{name}-{self.report.scope.first_day}-{self.report.scope.last_day}"

    @cached_property
    def comments(self) -> dict[str, str]:
        """Gives each part's comment. That on a part with nothing to show joins the summary."""
        report = self.report
        is_shown = {
            "worst": report.worst or report.stories,
            "stories": report.stories,
            "tone": report.now.rated,
            "voice": "voice" in self.said,
        }
        own = {part: text for part, text in self.written.items() if is_shown.get(part)}
        rest = [self.written[part] for part in PARTS if part in self.written and part not in own]
        return {"summary": "\n\n".join(rest), **own} if rest else own

    @cached_property
    def figures(self) -> list[Figure]:
        report, now, before = self.report, self.report.now, self.report.before

        def was(value: str) -> str:
            shown = value if before.articles else _("not collected")
            return f"{capfirst(self.dates_before)}: {shown}"

        def counted(count: int, earlier: int, label: str, only: str) -> Figure:
            return Figure(wording.number(count), label, was(wording.number(earlier)), only)

        own = self.shares[0]
        return [
            counted(now.mentions, before.mentions, _("Mentions"), "all"),
            counted(now.earned, before.earned, _("Earned coverage"), "earned"),
            Figure(own.now, _("Share of voice"), was(own.before))
            if report.voices[1:]
            else counted(now.in_headline, before.in_headline, _("In the headline"), "headline"),
            counted(now.bad, before.bad, _("Bad news (a guess)"), "bad"),
        ]

    @cached_property
    def shares(self) -> list[Share]:
        """Gives each voice's share of the earned coverage of all."""
        voices = self.report.voices
        now, before = sum(v.now.earned for v in voices), sum(v.before.earned for v in voices)
        return [
            Share(v, wording.share(v.now.earned, now), wording.share(v.before.earned, before))
            for v in voices
        ]

    @cached_property
    def kinds(self) -> list[Kind]:
        now, before = self.report.now, self.report.before
        apart = [
            Kind(one.name.lower(), str(STANDINGS[one]), now.standings[one], before.standings[one])
            for one in (Standing.PROMOTION, Standing.TOURNAMENT, Standing.DIGEST)
        ]
        earned = Kind("earned", _("Earned coverage"), now.earned, before.earned)
        return [earned, *(kind for kind in apart if kind.now or kind.before)]

    @property
    def alongside(self) -> dict[str, list[CountedName]]:
        lists = {_("People"): self.report.people, _("Organisations"): self.report.organisations}
        return {heading: names for heading, names in lists.items() if names}

    @property
    def most_alongside(self) -> int:
        return max((names[0].articles for names in self.alongside.values()), default=0)

    @cached_property
    def said(self) -> dict[str, str]:
        """Gives what each part shows, in a sentence or two. A part with nothing to say has none."""
        report, now = self.report, self.report.now
        if not now.articles:
            return {"mentions": _("No articles were collected in this period.")}
        sentences = {
            "mentions": f"{self._mentions()} {self._change()}",
            "earned": self._earned() if now.mentions else "",
            "voice": self._voice() if report.voices[1:] else "",
            "tone": self._tone() if now.rated else "",
            "worst": self._worst() if now.rated else "",
        }
        return {part: sentence for part, sentence in sentences.items() if sentence}

    @property
    def without_worst(self) -> str:
        if self.report.now.bad:
            return _("The bad news was too slight or too uncertain to single any out.")
        return _("No bad news was found.")

    @cached_property
    def caveats(self) -> list[str]:
        report, caveats = self.report, []
        missing = {"now": len(report.uncollected), "before": len(report.uncollected_before)}
        if report.now.articles and report.before.articles and any(missing.values()):
            days = _("Days not collected: %(now)d in this period and %(before)d in the one before.")
            caveats.append(days % missing)
        elif report.now.articles and report.uncollected:
            caveats.append(_("Days not collected in this period: %(now)d.") % missing)
        if report.waiting:
            indexing = ngettext(
                "%(number)s article of this period is still being indexed, so the counts may rise.",
                "%(number)s articles of this period are still being indexed, "
                "so the counts may rise.",
                report.waiting,
            )
            caveats.append(indexing % _numbers(number=report.waiting))
        if report.lacks_bodies:
            caveats.append(
                _(
                    "Some outlets have only titles and leads here, "
                    "so mentions further down their articles are missed."
                )
            )
        return caveats

    @cached_property
    def provenance(self) -> Provenance:
        report = self.report
        dates = wording.period(report.earlier.first_day, report.earlier.last_day)
        if days := len(report.uncollected_before):
            dates = _("%(dates)s (days not collected: %(days)d)") % {"dates": dates, "days": days}
        texts = _("Texts"), _("Some outlets have only titles and leads here.")
        conditions: list[Line] = [
            *([texts] if report.lacks_bodies else []),
            (_("Excluded"), wording.article_count(len(report.excluded_ids))),
            (_("Against"), dates),
        ]
        return Provenance(report.scope, conditions, searches=[v.search for v in report.voices])

    @property
    def method(self) -> list[str]:
        return [
            _(
                "A mention is an article that matches. It is in the headline if its title alone "
                "matches, and otherwise in passing."
            ),
            _(
                "Earned coverage is the mentions without promotion, digests, daily columns and "
                "tournaments named after the subject. Share of voice divides the earned coverage "
                "of the subject and its rivals; an article counts for each that it names."
            ),
            _(
                "Tone and promotion are a program’s guesses from the title and the lead, unless "
                "an editor has corrected them. An article that names the subject only further "
                "down, as an exception, or beside someone else’s trouble, is not rated."
            ),
            _("When the subject withdraws, cancels or loses, that counts as bad news for it."),
        ]

    def _mentions(self) -> str:
        now, name = self.report.now, self.report.subject.name
        if not now.mentions:
            return _("No article mentioned %(name)s.") % {"name": name}
        return ngettext(
            "%(name)s was mentioned in %(count)s article (%(headline)s in the headline).",
            "%(name)s was mentioned in %(count)s articles (%(headline)s in the headline).",
            now.mentions,
        ) % {"name": name, **_numbers(count=now.mentions, headline=now.in_headline)}

    def _change(self) -> str:
        now, before = self.report.now, self.report.before
        if not before.articles:
            return _("The period before was not collected.")
        if not self.report.is_comparable:
            return _(
                "The two periods were not collected alike, so compare shares of all articles: "
                "%(now)s, against %(before)s before."
            ) % {
                "now": wording.share(now.mentions, now.articles),
                "before": wording.share(before.mentions, before.articles),
            }
        more = now.mentions - before.mentions
        values = {"dates": self.dates_before, **_numbers(count=abs(more))}
        if more > 0:
            return _("That is %(count)s more than in %(dates)s.") % values
        if more < 0:
            return _("That is %(count)s fewer than in %(dates)s.") % values
        return _("That is the same as in %(dates)s.") % values

    def _earned(self) -> str:
        earned, *others = self.kinds
        apart = [
            f"{kind.label.lower()} ({wording.number(kind.now)})" for kind in others if kind.now
        ]
        if not apart:
            return _("All of it was earned coverage.")
        values = _numbers(count=earned.now, total=self.report.now.mentions)
        sentence = _("Earned coverage was %(count)s of the %(total)s. Counted apart: %(kinds)s.")
        return sentence % {"kinds": ", ".join(apart), **values}

    def _voice(self) -> str:
        if not any(voice.now.earned for voice in self.report.voices):
            return ""
        ranked = sorted(self.shares, key=lambda share: -share.voice.now.earned)
        shares = "; ".join(f"{share.voice.name} {share.now}" for share in ranked)
        return _("Share of voice: %(shares)s.") % {"shares": shares}

    def _tone(self) -> str:
        now = self.report.now
        sentence = _(
            "Tone of the earned coverage, as a guess: %(good)s good, %(neutral)s neutral, "
            "%(bad)s bad."
        ) % _numbers(good=now.good, neutral=now.neutral, bad=now.bad)
        if rest := now.earned - now.good - now.neutral - now.bad:
            sentence += " " + _("Not rated: %(rest)s.") % _numbers(rest=rest)
        return sentence

    def _worst(self) -> str:
        if not self.report.worst:
            return self.without_worst
        worst = self.report.worst[0]
        sentence = _("The worst news was “%(title)s” (%(reach)s).")
        return sentence % {"title": title_of(worst), "reach": reach(worst)}


def dates_of(scope: Scope) -> str:
    first = scope.first_day
    if scope.months != 1:
        return wording.period(first, scope.last_day)
    return wording.month(first)


def title_of(affair: Affair) -> str:
    return affair.best.title or wording.excerpt(affair.best.description, 120) or _("Untitled")


def reach(affair: Affair) -> str:
    """Says when an affair ran, and how widely."""
    values = {
        "dates": wording.period(affair.first_day, affair.last_day),
        "articles": wording.article_count(affair.articles),
        "count": affair.outlets,
    }
    return (
        ngettext(
            "%(dates)s, %(articles)s in %(count)d outlet",
            "%(dates)s, %(articles)s in %(count)d outlets",
            affair.outlets,
        )
        % values
    )


def _numbers(**counts: int) -> dict[str, str]:
    return {name: wording.number(count) for name, count in counts.items()}
