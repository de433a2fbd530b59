"""How a reader asks for a name: person:Trump, organisation:EVN, place:Huế, or name: for any."""

from analytics.methods.names.kinds import PLURALS, Kind

WORDS = {kind: kind.name.lower() for kind in PLURALS}
PREFIXES = {"name": tuple(WORDS), **{word: (kind,) for kind, word in WORDS.items()}}


def read(typed: str) -> tuple[str, tuple[Kind, ...]]:
    """Gives the name's text and the kinds that it may have. With no prefix it may have any."""
    prefix, colon, text = typed.partition(":")
    if colon and prefix.lower() in PREFIXES:
        return text.strip('" '), PREFIXES[prefix.lower()]
    return typed.strip('" '), PREFIXES["name"]


def written(text: str, kind: int) -> str:
    """Writes what `read` reads back, which is also a term of a search."""
    bare = text.replace('"', " ")
    return f"{WORDS[Kind(kind)]}:" + (bare if bare.isalnum() else f'"{bare}"')
