"""Declares a feature. The addresses, the masthead, the API and the exports derive from these."""

import pkgutil
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from typing import Any, Literal

from django.conf import settings
from django.urls import URLPattern, path
from django.utils.functional import Promise
from ninja import Router

from trendsite.web.api.routing import View, add_route
from trendsite.web.files.datasets import Dataset, Narrowing
from trendsite.web.scope_form import SCOPE_PARAMETERS

Words = str | Promise
Decorator = Callable[[View], View]


@dataclass(frozen=True)
class Feature:
    title: Words  # in the masthead and the API's reference
    menu: Literal["main", "more", "account", None] = None
    opens: str = ""  # the page to which its entry in the menu leads
    keeps: tuple[str, ...] = SCOPE_PARAMETERS  # the parameters that follow the reader there
    also: tuple[str, ...] = ()  # other features' pages that belong under its entry
    pages: list[URLPattern] = field(default_factory=list)
    router: Router = field(default_factory=Router)
    datasets: list[Dataset] = field(default_factory=list)

    def page(self, address: str, name: str) -> Decorator:
        """Serves a view at an address. It must be the outermost decorator."""

        def add(view: View) -> View:
            self.pages.append(path(address, view, name=name))
            return view

        return add

    def route(self, address: str, summary: Words, **options: Any) -> Decorator:
        """Serves a view under /api, as `add_route` describes."""
        return lambda view: add_route(self.router, view, address, summary, **options)

    def export(
        self, title: Words, description: Words, columns: str, narrowing: Narrowing = ""
    ) -> Decorator:
        """Offers a function's rows as the data set of its name."""

        def add(rows: View) -> View:
            name, names = rows.__name__, columns.split()
            self.datasets.append(Dataset(name, title, description, names, rows, narrowing))
            return rows

        return add


@cache
def features() -> dict[str, Feature]:
    """Loads `settings.FEATURES`, with every module of their folders, and gives them by name."""
    found = {}
    for package in settings.FEATURES:
        for module in pkgutil.iter_modules(import_module(package).__path__, f"{package}."):
            import_module(module.name)
        found[package.rpartition(".")[2]] = import_module(f"{package}.feature").feature
    return found


def datasets() -> dict[str, Dataset]:
    return {one.name: one for feature in features().values() for one in feature.datasets}
