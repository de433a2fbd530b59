import unicodedata
from argparse import ArgumentParser
from collections.abc import Sequence
from typing import Any

import numpy as np
from django.core.management.base import CommandError, CommandParser, no_translations

from analytics.findings.stories.reading import time_in_days
from analytics.methods.agreement import bcubed_f1, nmi
from analytics.methods.gowstream import features, stream
from analytics.methods.gowstream.settings import NAMED, NEWS, SHORT_TEXTS, Settings
from analytics.text.routine import Kind, kind_of
from common import clock
from crawler.importers import BadRow, Row
from crawler.management.file_command import FileCommand, articles_in
from crawler.outlets.fields import ArticleFields


class Command(FileCommand):
    help = (
        "Group a file's texts into stories. Prints one story number a line, in the file's order. "
        "Given a `story` column, also report how well the two agree. Nothing is stored."
    )

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        """Lets `--settings` replace Django's option of that name."""
        parser = super().create_parser(prog_name, subcommand, conflict_handler="resolve", **kwargs)
        parser.set_defaults(settings=None)
        return parser

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="in any format that import_articles reads")
        parser.add_argument(
            "--language",
            choices=["vi", "none"],
            default="vi",
            help="vi: Vietnamese news; none: short texts whose words are separated by spaces",
        )
        parser.add_argument(
            "--settings",
            "--preset",
            dest="preset",
            choices=NAMED,
            help="by default news for --language vi, else short-texts; published is Võ (2021)",
        )
        parser.add_argument("--seed", type=int, default=0, help="of the mixture's draws")
        super().add_arguments(parser)

    @no_translations
    def handle(self, *args: Any, **options: Any) -> None:
        if options["seed"] < 0:
            raise CommandError("The seed must not be negative.")
        rows = self.read_whole(options["file"], options)
        if not any(isinstance(row, Row) for row in rows):
            raise CommandError("The file holds no text to cluster.")

        articles, preset, seed = articles_in(rows), options["preset"], options["seed"]
        if options["language"] == "vi":
            stories = _news_stories(articles, _outlets(rows), NAMED.get(preset, NEWS), seed)
        else:
            stories = _short_text_stories(articles, NAMED.get(preset, SHORT_TEXTS), seed)
        self.stdout.write("\n".join(map(str, stories.tolist())))

        given = (row.extra.get("story", "") if isinstance(row, Row) else "" for row in rows)
        # A number typed in full-width digits names the same story.
        truth = np.array([unicodedata.normalize("NFKC", story) for story in given], object)
        if (known := truth != "").any():
            pair = truth[known], stories[known]
            self.note(f"NMI {nmi(*pair):.4f}")
            self.note(f"B-cubed F1 {bcubed_f1(*pair):.4f}")
            if not known.all():
                self.note(
                    f"Measured on the {known.sum():,} of {len(rows):,} rows that have a story."
                )


def _short_text_stories(
    articles: Sequence[ArticleFields], settings: Settings, seed: int
) -> np.ndarray:
    texts = features.tokenised_texts([" ".join(_parts(article)) for article in articles])
    return stream.cluster_in_order(texts, settings, seed)


def _news_stories(
    articles: Sequence[ArticleFields], outlets: np.ndarray, settings: Settings, seed: int
) -> np.ndarray:
    # Digests and daily templates would chain one day's stories to the next, so they stand alone.
    texts = features.segment_articles(
        [
            ("", "", "")
            if article.published and kind_of(article.title) != Kind.NEWS
            else _parts(article)
            for article in articles
        ]
    )
    times = [
        time_in_days(clock.day_of(article.published), article.published, article.time_known)
        if article.published
        else np.nan
        for article in articles
    ]
    return stream.cluster_news(texts, np.array(times), settings, seed, outlets)


def _outlets(rows: Sequence[Row | BadRow]) -> np.ndarray:
    names = [row.source if isinstance(row, Row) else "" for row in rows]
    return np.unique(np.array(names, object), return_inverse=True)[1]


def _parts(article: ArticleFields) -> tuple[str, str, str]:
    return article.title, article.description, article.body
