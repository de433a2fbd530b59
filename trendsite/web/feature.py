"""Declares a feature. The addresses, the API and the exports derive from these."""

import pkgutil
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from typing import Any

from django.conf import settings
from django.urls import URLPattern, path
from django.utils.functional import Promise
from ninja import Router

from trendsite.web.api.routing import View, add_route
from trendsite.web.files.datasets import Dataset, Narrowing

Words = str | Promise
Decorator = Callable[[View], View]


@dataclass(frozen=True)
class Feature:
    title: Words  # in the API's reference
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
