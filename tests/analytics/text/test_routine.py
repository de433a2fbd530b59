import pytest

from analytics.text.routine import Formula, Kind, formula_of, kind_of


@pytest.mark.parametrize(
    "title",
    [
        "Điểm tin 7h: Cầu Mây thông xe",
        "XEM NHANH 12H: Chợ Đá mở lại",
        "Cầu Mây chính thức thông xe | Chợ Đá mở cửa trở lại",
        "Nhịp sống 4-5: Cầu Mây chính thức thông xe; Chợ Đá mở cửa trở lại",
        "Tin tức sáng 4-5: Cầu Mây thông xe",
        "Bản tin trưa: Cầu Mây thông xe | Chợ Đá mở cửa lại",
        "Tin thế giới nổi bật tuần qua",
    ],
)
def test_digests(title):
    assert kind_of(title) == Kind.DIGEST


@pytest.mark.parametrize(
    "title",
    [
        "Kết quả xổ số tỉnh Mây chiều thứ ba",
        "XSMB 4/5 có gì mới",
        "Giá hồ tiêu hôm nay: Đi ngang",
        "Giá cà phê ngày 4/5 nhích nhẹ",
        "Thời tiết ngày 4.5: Nắng ráo",
        "Lịch thi đấu vòng ba cúp Sông Mây",
        "Bản tin bão số 4: Tâm bão cách bờ 200 km",
        "Tử vi tuần mới của tuổi Mão",
        "Năm con giáp gặp may cuối hè",
    ],
)
def test_templates(title):
    assert kind_of(title) == Kind.TEMPLATE


@pytest.mark.parametrize(
    "title",
    [
        "",
        "Giá hồ tiêu lập kỷ lục sau mười năm",
        "Bắt nhóm làm giả vé xổ số",
        "Thời tiết xấu khiến ba chuyến phà phải hủy",
        "Bão số 4: Cấm biển từ chiều nay",
        "Sắp xếp lại trường lớp; giữ nguyên học phí năm tới",
        "Cầu Mây thông xe | Báo Sớm",
        "Toàn cảnh vụ cháy chợ Đá",
        "Tin tức giả lan nhanh sau vụ cháy chợ Đá",
        "Bản tin giả về vỡ đập khiến cả xã sơ tán",
        "Bão số 4: 3 người mất tích ngoài khơi; 200 căn nhà tốc mái",
    ],
)
def test_news(title):
    assert kind_of(title) == Kind.NEWS


@pytest.mark.parametrize(
    ("title", "formula"),
    [
        ("Chứng khoán 4-5: Sắc xanh trở lại", ("chứng khoán", "4-5")),
        ("Chứng khoán sáng 6-5: Giằng co", ("chứng khoán", "6-5")),
        ("Nhật ký công trường ngày 1.204: Hợp long", ("nhật ký công trường", "1.204")),
        ("Góc bếp mỗi sáng: Cháo cá", ("góc bếp mỗi sáng", "")),
        ("Bão số 10: Cấm biển", ("", "")),
        ("Chủ tịch tỉnh Lê Mây: Không để dân đói", ("", "")),
        ("Vụ cháy kho gạo: Khởi tố chủ kho", ("", "")),
        ("Ngày 4/5, cầu Mây thông xe", ("", "")),
    ],
)
def test_formulas(title, formula):
    assert formula_of(title) == Formula(*formula)
