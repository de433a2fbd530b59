"""Maps a newly seen section onto the category that it obviously is."""

from crawler.defaults import CATEGORIES
from crawler.models import Category, Section, Source
from crawler.outlets.text import label_key


def section_for(source: Source, name: str) -> Section:
    """The source's section of this name. An admin's mapping, once there, is never changed."""
    defaults = {"category": category_for(name)}
    return Section.objects.get_or_create(source=source, name=name, defaults=defaults)[0]


def category_for(section_name: str) -> Category | None:
    """The category with this name, or with a usual synonym, whatever the accents and dashes."""
    wanted = label_key(section_name)
    if not wanted:
        return None
    names = [wanted]
    for default in CATEGORIES:
        synonyms = [default.name, default.english_name, *default.sections.split(",")]
        if wanted in map(label_key, synonyms):
            names += [label_key(default.name), label_key(default.english_name)]
    by_name = {
        label_key(name): category
        for category in Category.objects.all()
        for name in (category.english_name, category.name)
    }
    return next((by_name[name] for name in names if name in by_name), None)
