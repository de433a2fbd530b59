"""Which articles a term such as person:Trump finds."""

from functools import cached_property

from analytics.findings.names import holders
from analytics.findings.names.queries import find_names
from analytics.findings.search.language import Term
from analytics.models.search import LONGEST_PHRASE, Wanted
from analytics.store import table
from analytics.text.search_tokens import tokens

MOST_SPELLINGS = 5


class NamedArticles:
    """Holds blocked articles too, so it only ever narrows a reader's table."""

    def __init__(self, term: Term) -> None:
        self.names = find_names(term.text, term.kinds)
        self.articles = holders.holding(table.unmasked(), self.names)

    @cached_property
    def phrases(self) -> list[tuple[Wanted, ...]]:
        """Its usual spellings, by which the index tells whether a title or a lead has it."""
        written = holders.spellings(self.articles, self.names)[:MOST_SPELLINGS]
        spelt = {f" {' '.join(tokens(text)[:LONGEST_PHRASE])} " for text in written}
        # "Trump" finds "Donald Trump" too.
        shortest = [one for one in spelt if not any(other in one for other in spelt - {one})]
        return [tuple(Wanted(token, False) for token in one.split()) for one in shortest]
