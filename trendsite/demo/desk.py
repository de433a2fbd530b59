"""Does what a newsroom's staff would have done by now: settles some names, and saves a report."""

from datetime import date, timedelta

from django.contrib.auth.models import User

from analytics.findings.names.models import NameEdit
from analytics.methods.names.forms import form_of
from analytics.methods.names.kinds import Kind
from analytics.store.scope import Scope
from analytics.text.keyword_keys import listed
from trendsite.models import SavedReport

# No list knows an invented country, and the tagger can only guess what such names are.
NAMES = {
    Kind.PLACE: """
        Ardovia, Belmira, Dravonia, Ismara, Lumeria, Norvask, Oslavia, Port Halvi, Quenara, Tarvos,
        Tesmaria, Velmora, An Lĩnh, Đồng Sậy, Ngọc Trâm, Pà Nhang
    """,
    Kind.ORGANISATION: """
        Bếp Hồng Ân, Cánh Én, Cô Tư Lành, Đồi Sương, Kim Thoa Bảo, Lam Tinh, Quỹ Mái Ấm Trà Lam,
        Thiên Lộc Phát, Tre Ngà, Tuấn Mã
    """,
    Kind.OTHER: "Đò Khuya Bến Lở, Hai Đợt, Lam Tinh Gấp",
}
SHORT_FORMS = {"Mái Ấm Trà Lam": "Quỹ Mái Ấm Trà Lam", "Tư Lành": "Cô Tư Lành"}
REPORT_SECRET = "demo"  # the notice on every page links to it
REPORT_DAYS = 21  # so that the period before is in the archive too


def settle_names() -> None:
    """Stores editors' decisions before the analysis, which then needs no second run."""
    kinds = {text: kind for kind, texts in NAMES.items() for text in listed(texts)}
    NameEdit.objects.bulk_create(
        NameEdit(key=form_of(text).key, kind=tagged, text=text, to_text=to, to_kind=kinds[to])
        for text, to in ({text: text for text in kinds} | SHORT_FORMS).items()
        for tagged in Kind
    )


def save_report(today: date) -> None:
    """Saves and shares a bank's report. Its owner has no password, and cannot sign in."""
    report = SavedReport(
        owner=User.objects.create_user("demo-analyst"),
        name="Kim Ngư Bank sau sự cố chuyển tiền",
        query='"Kim Ngư Bank"',
        rivals=['"Hạc Trắng Bank"', '"Trúc Xanh Bank"'],
        comments={
            "summary": "Sự cố chuyển tiền chiếm phần lớn tin bài trong kỳ. Báo chí vẫn nhắc lại "
            "sự cố qua án phạt, vụ kiện và việc tiền gửi sụt giảm.",
            "voice": "Ngân hàng được nhắc nhiều hơn hai đối thủ, nhưng chủ yếu vì tin xấu.",
        },
        share_secret=REPORT_SECRET,
    )
    report.scope = Scope.of_days(today - timedelta(days=REPORT_DAYS - 1), today)
    report.save()
