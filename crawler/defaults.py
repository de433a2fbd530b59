"""The categories and sources that a new installation starts with."""

from typing import Any, NamedTuple

from django.apps.registry import Apps
from django.conf import settings
from django.db import transaction

from crawler.models import Category, Identity, NightlySchedule, Source


class DefaultCategory(NamedTuple):
    name: str
    english_name: str
    colour: str
    sections: str  # other names that outlets give it


CATEGORIES = [
    DefaultCategory(
        "Thời sự",
        "Current affairs",
        "#c2410c",
        "Xã hội, Chính trị, Chính trị Xã hội, Tin tức, Trong nước, Nội vụ, Dân sinh, "
        "Dân tộc Tôn giáo, Dân tộc và Tôn giáo, News, Politics, Society",
    ),
    DefaultCategory("Thế giới", "World", "#2563eb", "Quốc tế, International"),
    DefaultCategory(
        "Kinh doanh",
        "Business",
        "#047857",
        "Kinh tế, Tài chính, Thị trường, Chứng khoán, Doanh nghiệp, Lao động Việc làm, Economy",
    ),
    DefaultCategory("Pháp luật", "Law", "#7c3aed", "An ninh, Pháp đình, An ninh Hình sự"),
    DefaultCategory("Thể thao", "Sport", "#65a30d", "Bóng đá, Sports"),
    DefaultCategory(
        "Giải trí",
        "Entertainment",
        "#db2777",
        "Văn hóa, Văn hóa Giải trí, Thư giãn, Âm nhạc, Điện ảnh, Culture",
    ),
    DefaultCategory("Giáo dục", "Education", "#ca8a04", "Tuyển sinh, Du học"),
    DefaultCategory("Sức khỏe", "Health", "#0d9488", "Y tế"),
    DefaultCategory(
        "Công nghệ",
        "Science and technology",
        "#0891b2",
        "Khoa học, Khoa học Công nghệ, Số hóa, Vi tính, Sức mạnh số, Nhịp sống số, "
        "Thông tin và Truyền thông, Technology, Science",
    ),
    DefaultCategory("Bất động sản", "Property", "#92400e", "Nhà đất, Địa ốc, Real estate"),
    DefaultCategory("Xe", "Motoring", "#475569", "Xe cộ, Ô tô Xe máy, Ôtô Xe máy, Ô tô, Cars"),
    DefaultCategory(
        "Đời sống", "Life", "#c026d3", "Gia đình, Tâm sự, Giới trẻ, Nhịp sống trẻ, Lifestyle"
    ),
    DefaultCategory("Du lịch", "Travel", "#4f46e5", "Ẩm thực"),
    DefaultCategory(
        "Ý kiến", "Opinion", "#78716c", "Góc nhìn, Bạn đọc, Tuần Việt Nam, Tâm điểm, Bình luận"
    ),
]

SOURCES: list[dict[str, Any]] = [
    {"name": "VnExpress", "host": "vnexpress.net", "parser": "vnexpress", "paused": False},
    {"name": "VietNamNet", "host": "vietnamnet.vn", "parser": "vietnamnet", "paused": False},
    {"name": "Tuổi Trẻ", "host": "tuoitre.vn", "parser": "tuoitre"},
    {"name": "Thanh Niên", "host": "thanhnien.vn", "parser": "thanhnien"},
    {"name": "Dân trí", "host": "dantri.com.vn", "parser": "dantri"},
]


def seed(apps: Apps | None = None, **_signal: Any) -> None:
    """Creates the defaults after the first migration only, so what is deleted stays deleted."""
    if apps and "crawler" not in apps.all_models:
        return
    with transaction.atomic():
        if not NightlySchedule.objects.get_or_create(pk=1)[1]:
            return
        Identity.load()
        Category.objects.bulk_create(
            Category(name=name, english_name=english, colour=colour, position=10 * place)
            for place, (name, english, colour, _) in enumerate(CATEGORIES, start=1)
        )
        if not settings.DEMO:
            Source.objects.bulk_create(Source(**fields) for fields in SOURCES)
