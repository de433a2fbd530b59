"""The stop words that a new installation starts with."""

from enum import IntEnum

from analytics.text.keyword_keys import listed


class Stop(IntEnum):
    GRAMMAR = 0
    VAGUE = 1
    GENERIC = 2


# Grammar and reporting: never a keyword, and no phrase begins or ends with one.
GRAMMAR = listed("""
    à, ạ, ai, ấy, bao, bao giờ, bao gồm, bao lâu, bao nhiêu, bằng, bất cứ, bất chấp, bất kỳ,
    bất ngờ, bây giờ, bấy, bên, bên cạnh, bị, biết, bỗng, bỗng dưng, bởi, bởi vậy, bởi vì, buộc, cả,
    các, cách đây, cái, càng, cạnh, cần, có, có lẽ, có thể, còn, còn lại, cơn, của, cùng, cùng với,
    cũng, cũng như, cuối, cuối cùng, cứ, chẳng, chẳng hạn, chắc, chắc chắn, chỉ, chiếc, chính thức,
    cho, cho biết, cho dù, cho đến, cho hay, cho nên, cho rằng, cho thấy, chủ yếu, chúng, chúng ta,
    chúng tôi, chứ, chưa, chưa thể, dành, dành cho, dần, dịp, do, do đó, do vậy, dù, dưới,
    dường như, đa số, đã, đang, đáng, đây, đấy, đâu, đầy, để, đến, đến nay, đều, điều, đó, đôi khi,
    đối với, đồng loạt, đồng thời, đủ, đưa, đừng, được, gần, gần đây, gần như, gấp, gây, gì, giúp,
    giữa, gồm, hay, hay là, hãy, hẳn, hầu hết, hầu như, hết, hết sức, hiện, hiện nay, hiện tại, họ,
    hoàn toàn, hoặc, hồi, hơi, hơn, hơn nữa, ít, ít nhất, kèm, kể, kể cả, kể từ, khá, khác, khắp,
    khi, khiến, khoảng, khỏi, không, không chỉ, không còn, không phải, không thể, kia, là, lại, làm,
    làm sao, lắm, lần, lần đầu, lần lượt, lấy, lên, liên quan, liên tiếp, liên tục, liệu, loạt,
    luôn, lúc, mà, mang, mặc dù, mặt khác, mấy, mình, mọi, mỗi, một, một số, một vài, mới đây, muốn,
    nào, nay, này, nên, nêu, nếu, ngay, ngay cả, ngoài, ngoài ra, nhau, nhằm, nhất, nhất là, nhé,
    nhiều, nhờ, như, như thế, như thế nào, như vậy, nhưng, những, nó, nói, nói chung, nói riêng,
    nơi, nữa, ở, phải, phần lớn, qua, quá, quanh, ra, ra sao, rằng, rất, riêng, rõ, rồi, sang, sau,
    sau đó, sau khi, sau này, sắp, sẽ, song, so, so với, suốt, suýt, sự, ta, tại, tại sao, tận,
    tất cả, thậm chí, theo, theo đó, thêm, thế, thế nào, thế nhưng, thì, thấy, thật, thật sự, thuộc,
    thực sự, thường, thường xuyên, tiếp, tiếp theo, tiếp tục, toàn bộ, tôi, tới, trên, trong,
    trong đó, trong khi, trở lại, trở nên, trở thành, trước, trước đây, trước đó, trước khi, tuy,
    tuy nhiên, tuy vậy, tùy, từ, từng, tức, tức là, và, vài, vào, vẫn, vậy, về, vì, vì sao, vì thế,
    vì vậy, việc, vô cùng, với, vừa, vừa qua, xong, xuống, xung quanh, xảy ra, diễn ra, đưa ra,
    gây ra, tạo ra, đem, mang lại, đem lại, dẫn đến, dẫn tới, thông qua, dựa, khẳng định, nhấn mạnh,
    chia sẻ, nhận định, tiết lộ, hé lộ, bày tỏ, thừa nhận, lên tiếng, đề nghị, yêu cầu, đề xuất,
    dự kiến, ghi nhận, công bố, thông báo, tuyên bố, xác nhận, cho phép, hôm, hôm nay, hôm qua,
    ngày, ngày mai, ngày nay, ngày càng, hằng ngày, hàng ngày, tháng, năm, năm nay, năm ngoái, tuần,
    cuối tuần, giờ, phút, giây, sáng, sáng nay, sáng sớm, rạng sáng, trưa, chiều, chiều tối, tối,
    đêm, mai, mùng, mồng, quý, thứ, thứ hai, thứ ba, thứ tư, thứ năm, thứ sáu, thứ bảy, chủ nhật,
    hai, ba, bốn, sáu, bảy, tám, chín, mười, chục, trăm, nghìn, ngàn, vạn, triệu, tỷ, nửa, rưỡi,
    hàng chục, hàng trăm, hàng nghìn, hàng ngàn, hàng triệu, hàng tỷ, hàng loạt, phần trăm, tuổi,
    km, m, cm, mm, kg, g, ha, ml, mg, h, đ, m2, m3, km2, top, năm tuổi, tháng tuổi, ngày tuổi, xã,
    quận, tỉnh, huyện, phường, thôn, thành phố, địa bàn, cựu, tưởng chừng, chừng, vốn dĩ, ví như,
    thôi, đành, nhỉ, lẫn, hễ, thành, vào khoảng, ngày trước, hôm trước, hôm sau, vào lúc, thế là,
    ông, bà, anh, chị, cô, chú, bác, cụ, em, cậu, cháu, chàng, nàng, ngài, hắn, gã, vị, TS, GS, PGS,
    ThS, BS, BSCK, PGS.TS, GS.TS, TS.BS, ThS.BS, BS.CKI, BS.CKII, BS.CK1, BS.CK2, NSND, NSƯT, HLV,
    MC, DJ, CEO, PV, TP, TX, TT, Mr, Mrs, Ms, Dr, the, of, and, in, to, for, vs
""")

# Too vague alone, but a part of many phrases: "người lao động", "đường sắt tốc độ cao".
VAGUE = listed("""
    ảnh, ảnh hưởng, áp dụng, bài, bài viết, ban, ban đầu, bản, bản thân, bảo đảm, bắt đầu, bé,
    biện pháp, bộ, bổ sung, buổi, bước, ca, cách, cảnh, cao, căn, câu, câu chuyện, câu hỏi, cấp,
    clip, con, con số, cơ bản, cơ hội, cơ quan, cơ sở, cụ thể, cũ, cục, cung cấp, cuộc, cực, chạy,
    chi tiết, chính, chịu, chọn, chờ, chuẩn bị, chung, chuyến, chuyển, chuyện, chức năng,
    chương trình, dài, dân, dẫn, dễ, dễ dàng, dòng, dùng, dự, dừng, duy nhất, duy trì, đại diện,
    đảm bảo, đánh giá, đạt, đáp ứng, đặc biệt, đặt, đầu, đầu tiên, đẹp, đi, địa phương, điểm,
    điều kiện, đoạn, đoàn, đón, đóng, đôi, đối tượng, đổi, đội, đồng, độ, đợt, đơn vị, đúng, đứa,
    đứng, gặp, ghi, giá trị, giai đoạn, giải, giải pháp, giảm, giành, giới, giữ, góp phần, gọi, gửi,
    hàng, hạng, hàng đầu, hành vi, hệ thống, hiểu, hiệu quả, hình, hình ảnh, hình thức, hoàn thành,
    hoạt động, hỏi, hỗ trợ, hướng, kéo, kéo dài, kế hoạch, kết quả, kết thúc, kẻ, khả năng,
    khác nhau, khó, khó khăn, khoản, khu, khu vực, kiểu, kỳ, lâu, lập, lĩnh vực, loại, loài, lộ,
    lớn, lời, lớp, lựa chọn, lượng, lượt, lý do, mạnh, mạnh mẽ, mắc, mất, mặt, mẫu, miền, món, mở,
    mới, mua, mùa, mục tiêu, mức, mức độ, nam, nằm, nặng, nền, ngành, nghe, nghi, nghĩ, ngôi, nguồn,
    nguy cơ, nguyên nhân, người, người dân, người ta, nhà, nhanh, nhanh chóng, nhận, nhẹ, nhìn, nhỏ,
    nhóm, nhu cầu, nổi bật, nội dung, nỗ lực, nữ, phát hiện, phát triển, phần, phía, phiên, phó,
    phòng, phố, phối hợp, phù hợp, phục vụ, quá trình, quan trọng, quyết định, ra mắt, rời, rộng,
    sao, sát, sẵn sàng, sâu, số, số lượng, sống, sở, sở hữu, sớm, sử dụng, sức, tạm, tạo, tăng,
    tăng cường, tập trung, tầm, tên, tin, tìm, tính, tình hình, tình trạng, tích cực, tiến hành,
    toàn, tổ chức, tổng, tốt, tối đa, tự, tuyến, tương tự, tỷ lệ, tham dự, tham gia, thành công,
    thay, thay đổi, thắng, thấp, thể hiện, thiếu, thông tin, thời, thời điểm, thời gian, thu,
    thu hút, thua, thúc đẩy, thực hiện, thực tế, trả, trả lời, tránh, trận, triển khai, trường hợp,
    vai, vai trò, vấn đề, video, vị trí, vòng, vốn, vụ, vụ việc, vùng, vượt, xa, xác định, xem, xin,
    xuất hiện, xử lý, ý, ý kiến, ý nghĩa, bạn, gái, trai, châu, highlight, Cup, League, City, Town,
    United, Group, Open, USD, VND, UBND, HĐND, CLB, ĐT, TNHH, CP, CTCP, FC, VĐV, HC
""")

# Worth a page, but no article's subject: roles, and words that fit any news.
GENERIC = listed("""
    bác sĩ, bệnh nhân, bệnh viện, bí thư, bị can, bị cáo, bộ trưởng, ca sĩ, cán bộ, cầu thủ,
    cá nhân, chủ tịch, chuyên gia, con người, công an, công ty, cơ quan chức năng, cư dân,
    diễn viên, du khách, đại biểu, đại học, đàn ông, đất nước, đội tuyển, gia đình, giám đốc, khách,
    khách hàng, lãnh đạo, lực lượng, nạn nhân, nghi phạm, người đàn ông, người dùng, người phụ nữ,
    người Việt, nhân viên, phó chủ tịch, phó thủ tướng, phụ nữ, quốc gia, quốc tế, tập đoàn,
    thanh niên, thế giới, thủ tướng, thứ trưởng, tiền đạo, toàn cầu, tổng giám đốc, tổng thống,
    trung tâm, trường, Việt Nam, cảnh báo, cáo buộc, chỉ đạo, điều tra, dự báo, kêu gọi, tử vong,
    thiệt mạng, bị thương, cuộc sống, dấu hiệu, hành trình, kỷ lục, lịch sử, mô hình, quy định,
    sản phẩm, sự kiện, tương lai, trải nghiệm, nước, ăn, đầu tư, ra quân, ứng phó, khai mạc,
    làm việc, phát biểu, giá, lưu ý, an toàn, hợp tác, Việt, tổng bí thư, chủ tịch nước, xã hội,
    mở rộng, tài xế, cảnh sát, công dân, vi phạm, cơ thể, đạo diễn, hội đồng, hội nghị, trung ương,
    khán giả, di chuyển, tấn công, vô địch, phiên bản, sản xuất, thiết kế, xây dựng, thị trường,
    dự án, doanh nghiệp, hiện tượng, quan chức, nghiên cứu
""")

DEFAULT_STOPS = (
    dict.fromkeys(GENERIC, Stop.GENERIC)
    | dict.fromkeys(VAGUE, Stop.VAGUE)
    | dict.fromkeys(GRAMMAR, Stop.GRAMMAR)
)
