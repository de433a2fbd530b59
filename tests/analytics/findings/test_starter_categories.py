"""Guesses by the model that ships, alone and beside an installation's own classifier."""

from datetime import date

from analytics.findings.categories import classifier_stage, editing, labels_stage
from analytics.findings.categories.models import StarterCategory
from analytics.findings.categories.queries import article_categories, classify
from analytics.findings.categories.seeding import link_starter
from analytics.findings.words import stage as words
from analytics.methods.categories import starter
from analytics.models import DayLabels
from common import clock
from crawler.defaults import CATEGORIES
from crawler.models import Article, Category, Source
from crawler.outlets.fields import ArticleFields
from crawler.store import store

TITLES = {
    "Thời sự": "Đại hội Đảng bộ tỉnh bầu ban chấp hành, bí thư tỉnh ủy tái đắc cử",
    "Thế giới": "Tổng thống Pháp và thủ tướng Đức bàn lệnh ngừng bắn với Nga",
    "Kinh doanh": "Ngân hàng giảm lãi suất, cổ phiếu tăng mạnh",
    "Pháp luật": "Khởi tố, bắt tạm giam ba bị can lừa đảo chiếm đoạt tài sản",
    "Thể thao": "Tiền đạo ghi hai bàn, đội tuyển vào chung kết",
    "Giải trí": "Nữ ca sĩ ra album mới và đóng phim điện ảnh",
    "Giáo dục": "Trường đại học công bố điểm chuẩn, thí sinh nhập học",
    "Sức khỏe": "Bác sĩ chỉ cách phòng bệnh tiểu đường và cao huyết áp",
    "Công nghệ": "Điện thoại mới có chip AI và bản cập nhật Android",
    "Bất động sản": "Giá căn hộ chung cư tăng, dự án nhà ở xã hội mở bán",
    "Xe": "Mẫu SUV mới của Toyota có bản động cơ hybrid",
    "Đời sống": "Mẹ chồng khó tính khiến vợ chồng tôi muốn ly hôn",
    "Du lịch": "Du khách đổ về đảo, tour và khách sạn kín phòng",
    "Ý kiến": "Tôi sai lầm khi dồn hết lương mua nhà ở tuổi 30",
}


def publish(*titles, section=""):
    source = Source.objects.get_or_create(host="paper.example", name="Paper")[0]
    first, when = Article.objects.count(), clock.start_of(date(2025, 3, 1))
    urls = [f"https://paper.example/{first + n}" for n in range(len(titles))]
    fields = [
        ArticleFields(url=url, title=title, section=section, published=when)
        for url, title in zip(urls, titles, strict=True)
    ]
    store(source, fields)
    run(words, labels_stage)
    return [Article.objects.get(url=url).pk for url in urls]


def run(*stages):
    for stage in stages:
        list(stage.run())


def guesses(ids):
    found = article_categories(ids)
    assert all(label.guessed for labels in found.values() for label in labels)
    return [found[id][0].category.name if found[id] else None for id in ids]


def named(name):
    return Category.objects.get(name=name)


def test_the_first_articles_get_guesses(db):
    assert starter.shipped().names == list(TITLES) == [each.name for each in CATEGORIES]
    assert guesses(publish(*TITLES.values(), "lorem ipsum dolor")) == [*TITLES, None]
    first = classify(TITLES["Xe"])[0]
    assert (first.category.name, first.given) == ("Xe", True)
    assert "Toyota" in first.words


def test_renamed_merged_and_deleted_categories_are_respected(db):
    Category.objects.filter(name="Thể thao").update(name="Sân cỏ", english_name="")
    editing.merge([named("Bất động sản")], named("Kinh doanh"))
    named("Xe").delete()
    link_starter()
    ids = publish(TITLES["Thể thao"], TITLES["Bất động sản"], TITLES["Xe"])
    assert guesses(ids) == ["Sân cỏ", "Kinh doanh", None]


def test_an_upgrade_guesses_for_stored_articles(db):
    ids = publish(TITLES["Thể thao"], TITLES["Xe"], TITLES["Du lịch"])
    DayLabels.objects.all().delete()
    StarterCategory.objects.all().delete()
    Category.objects.filter(name="Thể thao").update(name="Sân cỏ", english_name="")
    named("Xe").delete()
    link_starter()
    run(labels_stage)
    assert guesses(ids) == ["Sân cỏ", None, "Du lịch"]


def test_own_labels_take_over_only_the_subjects_that_they_cover(db):
    banks, party = TITLES["Kinh doanh"], TITLES["Thời sự"]
    publish(*[banks, party] * 30, section="Thế giới")
    publish(*["Giá heo hơi và lúa gạo hôm nay"] * 60, section="Kinh doanh")
    run(classifier_stage)
    ids = publish(banks, party, TITLES["Sức khỏe"])
    assert guesses(ids) == ["Thế giới", "Thời sự", "Sức khỏe"]
