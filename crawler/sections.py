"""Chooses an article's section, and maps a new section onto the category that it obviously is."""

from crawler.defaults import CATEGORIES
from crawler.models import Category, Section, Source
from crawler.outlets.text import label_key


def section_for(source: Source, name: str) -> Section:
    """The source's section of this name. An admin's mapping, once there, is never changed."""
    defaults = {"category": category_for(name)}
    return Section.objects.get_or_create(source=source, name=name, defaults=defaults)[0]


def filed_under(source: Source, on_page: str, in_feed: str) -> str:
    """An article's section, where its page names one and its feed another.

    The pages of an unknown site often name a sub-section, which the feed's mapping is to cover.
    An admin's choice comes before an obvious category, and the page's before the feed's.
    """
    if source.parser != "generic" or not (on_page and in_feed) or on_page == in_feed:
        return on_page or in_feed
    mapped = {label_key(s.name): s.category for s in source.sections.select_related("category")}
    page_obvious, feed_obvious = category_for(on_page), category_for(in_feed)
    page_category = mapped.get(label_key(on_page), page_obvious)
    feed_category = mapped.get(label_key(in_feed), feed_obvious)
    if not feed_category or page_category != page_obvious:
        return on_page
    is_another_subject = feed_category == feed_obvious and page_category not in (
        None,
        feed_category,
    )
    return on_page if is_another_subject else in_feed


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
