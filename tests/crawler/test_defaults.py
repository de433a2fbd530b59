import pytest

from crawler.defaults import seed
from crawler.models import Category, NightlySchedule, Source
from crawler.outlets import OUTLETS
from crawler.sections import category_for, section_for

pytestmark = pytest.mark.django_db


def test_two_sources_are_on_and_three_are_ready():
    on = {source.parser: not source.paused for source in Source.objects.all()}
    assert on == {"vnexpress": 1, "vietnamnet": 1, "tuoitre": 0, "thanhnien": 0, "dantri": 0}
    assert all(OUTLETS[s.parser].default_host == s.host for s in Source.objects.all())


def test_what_an_admin_deletes_stays_deleted():
    Source.objects.all().delete()
    seed()
    assert not Source.objects.exists()


def test_the_demo_has_no_real_sources(settings):
    for model in (Source, Category, NightlySchedule):
        model.objects.all().delete()
    settings.DEMO = True
    seed()
    assert Category.objects.exists() and not Source.objects.exists()


@pytest.mark.parametrize(
    ("section", "category"),
    [
        ("the-gioi", "Thế giới"),
        ("SỨC KHOẺ", "Sức khỏe"),
        ("Văn hoá - Giải trí", "Giải trí"),
        ("Sports", "Thể thao"),
        ("Podcast", None),
        ("?", None),
    ],
)
def test_a_new_section_finds_its_obvious_category(section, category):
    assert getattr(category_for(section), "name", None) == category


def test_an_admins_category_and_mapping_win():
    source = Source.objects.first()
    culture = Category.objects.create(name="Văn hóa")
    assert section_for(source, "Văn hóa").category == culture
    source.sections.update(category=None)
    assert section_for(source, "Văn hóa").category is None
