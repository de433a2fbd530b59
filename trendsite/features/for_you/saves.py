"""Keeps the articles that a reader has saved."""

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from analytics.store.visible import visible_articles
from crawler.models import Article
from trendsite.models import Save

MOST_SAVES = 10_000


def save(owner: User, article_id: int) -> None:
    """Saves an article for the reader, or raises ValidationError."""
    if not (Article.objects.filter(id=article_id).exists() and visible_articles([article_id])):
        raise ValidationError(_("There is no such article."))
    if Save.objects.filter(owner=owner).exclude(article=article_id).count() >= MOST_SAVES:
        raise ValidationError(_("You can keep %d articles. Remove some first.") % MOST_SAVES)
    Save.objects.get_or_create(owner=owner, article_id=article_id)


def unsave(owner: User, article_id: int) -> None:
    Save.objects.filter(owner=owner, article=article_id).delete()


def marked(owner: User) -> set[int]:
    """Gives all saved ids, blocked ones too, for the buttons of articles that are shown anyway."""
    return set(Save.objects.filter(owner=owner).values_list("article", flat=True))


def saved_ids(owner: User) -> list[int]:
    """Lists the saved ids, the last saved first, less those that are blocked."""
    ids = list(Save.objects.filter(owner=owner).order_by("-id").values_list("article", flat=True))
    visible = visible_articles(ids)
    return [id for id in ids if id in visible]
