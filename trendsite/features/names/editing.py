"""Shows and handles the editors' forms for a name, and the list from which edits are undone."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required, permission_required
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from analytics.findings.blocks.matches import unblocked
from analytics.findings.names import editing, holders, queries, typed
from analytics.findings.names.models import KINDS, Name, NameEdit
from analytics.methods.names.kinds import Kind
from analytics.store import table
from analytics.store.scope import QueryError, Scope, analysed_span
from analytics.store.table import ArticleTable
from trendsite.features.names.feature import feature
from trendsite.features.names.lists import name_page
from trendsite.web import page, parameters

for_editors = permission_required("analytics.change_name", raise_exception=True)


@feature.page("names/<int:name_id>/edit/", "edit_name")
@login_required
@for_editors
def edit_name(request: HttpRequest, name_id: int) -> HttpResponseBase:
    name, span = Name.objects.filter(id=name_id).first(), analysed_span()
    if not (name and span):
        raise Http404
    articles = table.load(Scope.of_days(*span))
    if not (count := len(holders.holding(articles, [name]))):
        raise Http404
    if request.method == "POST":
        try:
            _apply(request, name, articles)
        except QueryError as error:
            messages.error(request, str(error))
        except ValidationError as error:
            messages.error(request, " ".join(error.messages))
        else:
            return _saved(request)
    context = {
        "name": name,
        "count": count,
        "address": name_page(name.text, name.kind),
        "kinds": _kinds().items(),
        "variants": unblocked({text: text for text in editing.variants_of(name, articles)}),
    }
    return render(request, "names/edit.html", context, status=400 if request.POST else 200)


@feature.page("names/edits/", "name_edits")
@login_required
@for_editors
def name_edits(request: HttpRequest) -> HttpResponseBase:
    if request.method == "POST":
        # One that is gone was undone by a first click.
        for edit in NameEdit.objects.filter(id=parameters.number(request.POST, "undo", 0)):
            editing.undo(edit)
        return _saved(request)
    listed, kinds = page.paginate(request, NameEdit.objects.order_by("-id")), _kinds()
    shown = unblocked({edit.pk: f"{edit.text}, {edit.to_text}" for edit in listed})
    edits = [(one, kinds[one.kind], kinds[one.to_kind]) for one in listed if one.pk in shown]
    return render(request, "names/edits.html", {"page": listed, "edits": edits})


def _saved(request: HttpRequest) -> HttpResponseBase:
    messages.success(request, _("Saved. Pages follow as the articles are analysed again."))
    return redirect("name_edits")


def _kinds() -> dict[int, object]:
    return {**dict(KINDS), Kind.OTHER.value: _("Not a name")}


def _apply(request: HttpRequest, name: Name, articles: ArticleTable) -> None:
    values = request.POST
    match values.get("action"):
        case "kind":
            field = forms.TypedChoiceField(choices=_kinds().items(), coerce=int)
            editing.change_kind(name, Kind(field.clean(values.get("kind"))))
        case "join":
            editing.join(name, _other(forms.CharField().clean(values.get("other")), name, articles))
        case "part":
            editing.part(name, forms.CharField().clean(values.get("variant")), articles)
        case _:
            raise QueryError(_("Choose what to do: change the kind, join or part."))


def _other(text: str, name: Name, articles: ArticleTable) -> Name:
    """Finds the name to join. Among namesakes it is the one of the same kind, or it asks."""
    meant = queries.find_names(*typed.read(text))
    found = [other for other in meant if len(holders.holding(articles, [other]))]
    others = [other for other in found if other != name] or found
    others = [other for other in others if other.kind == name.kind] or others
    if not others:
        raise QueryError(_("No article has the name “%(text)s”.") % {"text": text})
    if len(others) > 1:
        choices = ", ".join(typed.written(other.text, other.kind) for other in others)
        raise QueryError(_("Several have that name. Type one of: %(names)s") % {"names": choices})
    return others[0]
