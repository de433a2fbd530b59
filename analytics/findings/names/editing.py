"""Editors change a name's kind, and join or part names. The stages then redo its days."""

from collections.abc import Callable, Iterable

from django.db import transaction
from django.utils.translation import gettext as _

from analytics.findings.keywords import stage as keywords_stage
from analytics.findings.names import holders, ids, linking
from analytics.findings.names import stage as names_stage
from analytics.findings.names.models import Name, NameEdit, NameSpelling
from analytics.methods.names.forms import form_of
from analytics.methods.names.in_article import Spelling
from analytics.methods.names.kinds import Kind
from analytics.methods.names.variants import identity, is_given_name
from analytics.store.scope import QueryError
from analytics.store.table import ArticleTable


def change_kind(name: Name, kind: Kind) -> Name | None:
    """Changes a name's kind, and returns what it becomes. Kind.OTHER (no name) gives None."""
    _link(_spelling(name), Spelling(name.text, kind))
    return _stored(Spelling(name.text, kind))


def join(name: Name, into: Name) -> None:
    """Makes `name` and its variants count as `into` from now on."""
    if identity(_spelling(name)) == identity(_spelling(into)):
        raise QueryError(_("Choose two different names."))
    if is_given_name(_spelling(name)) or is_given_name(_spelling(into)):
        raise QueryError(_("A given name alone means someone else in each article."))
    _link(_spelling(name), _spelling(into))


def variants_of(name: Name, articles: ArticleTable) -> list[str]:
    """The other names that count as this one throughout the archive, and so can be parted.

    Only those that these articles write are given, so that a blocked article's stay hidden.
    """
    written = holders.spellings(holders.holding(articles, [name]), [name], most_days=None)
    commonest = {form_of(text).key: text for text in reversed(written)}
    linked = _variants(name, ids.written_as(written))
    return sorted(commonest[key] for key in commonest.keys() & linked)


def part(name: Name, variant: str, articles: ArticleTable) -> Name | None:
    """Makes one of `variants_of` a name of its own, and returns that."""
    if variant not in variants_of(name, articles):
        raise QueryError(_("“%(text)s” does not count as this name.") % {"text": variant})
    found = _variants(name, _spellings().values())[form_of(variant).key]
    # Mentions of every kind were led here, and all of them go back.
    alone = Spelling(variant, next((one.kind for one in found if one.kind), name.kind))

    def save_all() -> None:
        for one in (*found, alone):
            _save(one, alone)

    _edit(save_all)
    return _stored(alone)


def undo(edit: NameEdit) -> None:
    _edit(edit.delete)


def _variants(name: Name, spellings: Iterable[Spelling]) -> dict[str, list[Spelling]]:
    links, own = linking.current(), identity(_spelling(name))
    by_key: dict[str, list[Spelling]] = {}
    for spelling in spellings:
        if identity(spelling).key != own.key and identity(links.meant(spelling)) == own:
            by_key.setdefault(identity(spelling).key, []).append(spelling)
    return by_key


def _link(source: Spelling, target: Spelling) -> None:
    def save() -> None:
        _save(source, target)
        _save(target, target)  # or it might lead back, or be joined to a third name later

    _edit(save)


def _save(source: Spelling, target: Spelling) -> None:
    key, kind = identity(source)
    values = {"text": source.text, "to_text": target.text, "to_kind": target.kind}
    NameEdit.objects.update_or_create(key=key, kind=kind, defaults=values)


def _edit(change: Callable[[], object]) -> None:
    spellings = _spellings()
    before = linking.current()
    keys = {id: identity(spelling) for id, spelling in spellings.items()}
    with transaction.atomic():
        change()
        after = linking.current()
        changed = {key for key, _target in before.edited.items() ^ after.edited.items()}
        linked = before.every.keys() | after.every.keys()
        days = linking.days_with(
            id
            for id, spelling in spellings.items()
            if keys[id] in changed
            or (keys[id] in linked and before.meant(spelling) != after.meant(spelling))
        )
        names_stage.STAGE.outdate(days)
        keywords_stage.STAGE.outdate(days)


def _spellings() -> dict[int, Spelling]:
    stored = NameSpelling.objects.order_by("id").values_list("id", "text", "kind")
    return {id: Spelling(text, kind) for id, text, kind in stored}


def _spelling(name: Name) -> Spelling:
    return Spelling(name.text, name.kind)


def _stored(spelling: Spelling) -> Name | None:
    if spelling.kind == Kind.OTHER:
        return None
    name = identity(spelling)
    return Name.objects.get(id=ids.Ids().of_names({name: spelling.text})[name])
