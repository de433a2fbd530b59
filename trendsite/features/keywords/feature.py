"""Declares the top keywords, and the timeline of one keyword or search."""

from django.http import Http404
from django.utils.translation import gettext_lazy as _

from analytics.findings.search.keyword_or_search import Subject
from analytics.store.scope import Scope
from trendsite.web.feature import Feature
from trendsite.web.parameters import Text, parameter
from trendsite.web.provenance import Provenance
from trendsite.web.search_form import OneSearch
from trendsite.web.selection import Selection

feature = Feature(_("Keywords"))


class SubjectParameters(OneSearch):
    keyword: Text = parameter(_("A keyword, in place of a search."), "")

    def subject(self, scope: Scope) -> tuple[Subject, Provenance]:
        """Finds the search or keyword, and cites it on this scope. Raises InputError or Http404."""
        one = {name: [text] for name, text in [("q", self.q), ("keyword", self.keyword)] if text}
        selection = Selection.model_validate({**one, "in": self.fields})
        if not (subject := selection.subject()):
            problem = _("“%(text)s” is not a keyword. Try it as a search.")
            raise Http404(problem % {"text": self.keyword})
        return subject, selection.provenance(scope)
