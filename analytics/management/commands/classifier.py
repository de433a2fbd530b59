from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile

import numpy as np
from django.conf import settings
from django.core.management.base import CommandError, no_translations
from django.db import DatabaseError
from rich.console import Console
from rich.table import Table
from rich.text import Text

from analytics.findings.categories import stored
from analytics.methods.categories import classifier
from analytics.methods.categories.classifier import FEWEST_EXAMPLES, Model
from analytics.methods.categories.features import Texts, count, segmented
from analytics.methods.categories.packing import pack, unpack
from crawler.management.file_command import FileCommand, articles_in, printable
from crawler.models import Category
from crawler.outlets.fields import ArticleFields
from crawler.outlets.text import label_key
from crawler.sections import category_for

BATCH = 2000
MOST_CATEGORIES = 200


class Named(NamedTuple):
    model: Model
    names: list[str]
    is_live: bool


class Command(FileCommand):
    help = (
        "Train a classifier on a file's categories, test one against them, or label a file's "
        "articles. Training writes a model file and never touches the installation's live model."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("action", choices=["train", "test", "label"])
        parser.add_argument("file", metavar="FILE", help="in any format that import_articles reads")
        which = parser.add_mutually_exclusive_group()
        which.add_argument(
            "--model",
            type=Path,
            help="by default classifier.npz in the data folder, or without that the live model",
        )
        which.add_argument("--live", action="store_true", help="test or label with the live model")
        parser.add_argument(
            "--sure", action="store_true", help="label: leave the line of a doubtful article empty"
        )
        super().add_arguments(parser)

    @no_translations
    def handle(self, *args: Any, action: str, **options: Any) -> None:
        path = options["model"] or settings.DATA_DIR / "classifier.npz"
        if action == "train":
            if options["live"]:
                raise CommandError("The live model learns nightly: import the file and analyze.")
            self.train(articles_in(self.read_whole(options["file"], options)), path)
            return
        use_file = options["model"] or (path.exists() and not options["live"])
        named = _from_file(path) if use_file else _from_installation()
        self.note(f"Using {path if use_file else 'the live model'}.")
        articles = articles_in(self.read_whole(options["file"], options))
        if action == "test":
            self.test(named, [article for article in articles if article.section])
            return
        for article, (name, sure) in zip(articles, _guesses(named, articles), strict=True):
            is_text = article.title or article.description or article.body
            self.stdout.write(name if is_text and (sure or not options["sure"]) else "")

    def train(self, articles: list[ArticleFields], path: Path) -> None:
        labels = _one_spelling(article.section for article in articles)
        sizes = Counter(filter(None, labels))
        names = sorted(name for name, size in sizes.items() if size >= FEWEST_EXAMPLES)
        if not 2 <= len(names) <= MOST_CATEGORIES:
            raise CommandError(
                f"Training needs 2 to {MOST_CATEGORIES} categories of {FEWEST_EXAMPLES} articles "
                f"or more, and the file has {len(names)}. Has it a `category` column?"
            )
        if small := sorted(sizes.keys() - names):
            self.note(f"Left out, with under {FEWEST_EXAMPLES} articles: {', '.join(small[:20])}")
        kept = [pair for pair in zip(articles, labels, strict=True) if pair[1] in names]
        classes = np.array([names.index(label) for _, label in kept])
        model, accuracy = classifier.train_on_all(_texts([a for a, _ in kept]), classes)
        unfinished = path.with_name(f"{path.name}.part")
        try:
            unfinished.write_bytes(pack(vars(model) | {"names": np.array(names)}))
            unfinished.replace(path)
        except OSError as error:
            raise CommandError(f"Cannot write {path}: {error.strerror}") from error
        self.stdout.write(
            f"Learnt {len(names)} categories from {len(kept):,} articles "
            f"({accuracy:.1%} right on a held-out tenth). Saved as {path}"
        )

    def test(self, named: Named, articles: list[ArticleFields]) -> None:
        if not articles:
            raise CommandError("No article of the file has a category to test against.")
        given = [article.section for article in articles]
        if named.is_live:  # as an import would map them
            mapped = {label: category_for(label) for label in set(given)}
            given = [found.name if (found := mapped[label]) else label for label in given]
        truth = _one_spelling([*named.names, *given])[len(named.names) :]
        pairs = Counter(zip(truth, (name for name, _ in _guesses(named, articles)), strict=True))
        right = sum(size for (true, guessed), size in pairs.items() if true == guessed)
        self.stdout.write(f"Accuracy {right / len(truth):.2%} ({right:,} of {len(truth):,})")
        table = Table("Category", "Articles", "Right", "Most often taken for", box=None)
        for name, size in Counter(truth).most_common():
            wrong = [(n, guess) for (true, guess), n in pairs.items() if true == name != guess]
            mistaken = "{1} ({0})".format(*max(wrong)) if wrong else ""
            share = f"{pairs[name, name] / size:.1%}" if name in named.names else "not learnt"
            table.add_row(Text(name), f"{size:,}", share, Text(mistaken))
        Console(file=self.stdout._out).print(table)


def _one_spelling(labels: Iterable[str]) -> list[str]:
    """Gives each label its first spelling, so that `The thao` and `Thể thao` are one."""
    first: dict[str, str] = {}
    return [first.setdefault(label_key(label) or label, printable(label)) for label in labels]


def _texts(articles: list[ArticleFields]) -> Texts:
    return segmented([(each.title, each.description, each.body) for each in articles])


def _guesses(named: Named, articles: list[ArticleFields]) -> Iterable[tuple[str, bool]]:
    for start in range(0, len(articles), BATCH):
        found = named.model.guess(count(_texts(articles[start : start + BATCH])))
        yield from zip([named.names[best] for best in found.best], found.sure, strict=True)


def _from_file(path: Path) -> Named:
    try:
        arrays = unpack(path.read_bytes())
        names = arrays.pop("names").tolist()
        return Named(Model(**arrays), names, is_live=False)
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}") from error
    except (ValueError, KeyError, TypeError, AttributeError, EOFError, BadZipFile) as error:
        raise CommandError(f"{path} is not a model written by `classifier train`.") from error


def _from_installation() -> Named:
    missing = CommandError("There is no model yet. Run `classifier train FILE`, or `analyze`.")
    try:
        live = stored.live()
    except DatabaseError as error:
        raise missing from error
    if not live:
        raise missing
    names = dict(Category.objects.values_list("id", "name"))
    return Named(live.model, [names.get(id, "") for id in live.categories.tolist()], is_live=True)
