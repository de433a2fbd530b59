"""The categories that an installation starts with, and what outlets call them."""

from crawler.outlets.text import label_key

CATEGORIES = {
    "Thời sự": "News",
    "Thế giới": "World",
    "Kinh doanh": "Business",
    "Pháp luật": "Law",
    "Thể thao": "Sport",
    "Giải trí": "Entertainment",
    "Giáo dục": "Education",
    "Công nghệ": "Technology",
    "Sức khỏe": "Health",
    "Đời sống": "Life",
    "Du lịch": "Travel",
    "Bất động sản": "Property",
    "Xe": "Motoring",
    "Ý kiến": "Opinion",
}
OTHER_NAMES = {
    "Thời sự": "Chính trị, Xã hội, Chính trị xã hội, Dân tộc và Tôn giáo, Dân tộc Tôn giáo, Nội vụ",
    "Thế giới": "Quốc tế",
    "Kinh doanh": "Kinh tế, Tài chính, Economy",
    "Thể thao": "Bóng đá, Sports",
    "Giải trí": "Văn hóa, Văn hóa Giải trí, Thư giãn",
    "Công nghệ": "Khoa học, Khoa học công nghệ, Số hóa, Vi tính, Sức mạnh số, Nhịp sống số, "
    "Công nghệ số và Truyền thông, Tech",
    "Đời sống": "Gia đình, Tâm sự, Giới trẻ, Nhịp sống trẻ, Lao động Việc làm",
    "Bất động sản": "Nhà đất",
    "Xe": "Ô tô Xe máy, Xe cộ",
    "Ý kiến": "Góc nhìn, Bạn đọc, Tuần Việt Nam, Tâm điểm",
}
_BY_KEY = {
    label_key(name): category
    for category, english in CATEGORIES.items()
    for name in (category, english, *OTHER_NAMES.get(category, category).split(", "))
}


def usual_category(section: str) -> str | None:
    return _BY_KEY.get(label_key(section))
