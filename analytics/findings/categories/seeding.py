"""Ties the starter model to the installation's categories."""

from django.db import transaction

from analytics.findings.categories import labels_stage
from analytics.findings.categories.models import StarterCategory
from crawler import defaults
from crawler.models import Category
from crawler.sections import category_for


@transaction.atomic
def link_starter() -> None:
    """Links the default categories, once, and has any stored articles guessed."""
    if StarterCategory.objects.exists():
        return
    defaults.seed()  # its own signal comes after this one
    for name, _english, colour, _sections in defaults.CATEGORIES:
        # One that was renamed in both languages still has its colour.
        category = category_for(name) or Category.objects.filter(colour=colour).first()
        StarterCategory.objects.create(name=name, category=category)
    labels_stage.STAGE.outdate_all()
