from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import translation

from crawler import adding
from crawler.admin.add_outlet import AddressForm
from crawler.models import Source
from crawler.outlets import OUTLETS


class Command(BaseCommand):
    help = "Add an outlet from the address of its site or of a feed, and switch it on."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("address", metavar="ADDRESS")
        parser.add_argument(
            "--feeds-only",
            action="store_true",
            help="keep titles and leads, and never open an article's page",
        )

    @translation.override("en")
    def handle(self, *args: Any, address: str, feeds_only: bool, **options: Any) -> None:
        form = AddressForm({"address": address})
        if not form.is_valid():
            raise CommandError(f"{address} is not a web address, such as https://example.vn.")
        address = form.cleaned_data["address"]
        if source := adding.shipped_source_at(address):
            adding.switch_on(source, feeds_only)
            self.report(source, existed=True)
            return
        try:
            offer = adding.look_at(address, feeds_only=feeds_only)
            source = offer.accept(feeds_only)
        except adding.NotAdded as error:
            raise CommandError("\n".join(error.args)) from None
        for feed in offer.preview["feeds"]:
            state = f"left out: {feed['error']}" if feed["error"] else feed["url"]
            self.stdout.write(f"Feed {state}")
        for name, category in offer.categories.items():
            self.stdout.write(f"Section {name}: {category or 'no category'}")
        for problem in offer.preview["problems"]:
            self.stderr.write(problem)
        self.report(source, offer.exists)

    def report(self, source: Source, existed: bool) -> None:
        for sentence in OUTLETS[source.parser].terms:
            self.stdout.write(sentence)
        done = "was already a source, and is" if existed else "is added and"
        extent = ", for feeds only" if source.feeds_only else ""
        self.stdout.write(f"{source.host} {done} switched on{extent}.")
