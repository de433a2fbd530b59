from datetime import UTC, date, datetime, timedelta, timezone
from email.utils import format_datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from common.clock import VIETNAM, start_of
from crawler.outlets.dates import parse

WITH_TIME = [
    "2025-03-04T14:05:00+07:00",
    "2025-03-04T14:05:00+07:07",
    "2025-03-04T07:05:00Z",
    "2025-03-04 14:05",
    "2025-03-04T14:05:00.000 +07:00",
    "2025-03-04 07:05:00 UTC",
    "04-03-2025T14:05:00+07:00",
    "Thứ ba, 4/3/2025, 14:05 (GMT+7)",
    "Thứ 3, 04/03/2025 - 14:05",
    "04/03/2025 | 14:05",
    "14h05 ngày 4 tháng 3 năm 2025",
    "14:05 04.03.2025",
    "4/3/25 2:05 CH",
    "Tue, 04 Mar 2025 14:05:00 +0700",
    "Tue, 04 Mar 25 02:05:00 EST",
    "March 4, 2025 2:05 PM",
]


@pytest.mark.parametrize("text", WITH_TIME)
def test_times(text):
    moment = parse(text)
    assert (moment.time.isoformat(), moment.time_known) == ("2025-03-04T14:05:00+07:00", True)


@pytest.mark.parametrize("text", ["2025-03-04", "20250304", "4/3/2025", "2025/3/4", "4-Mar-25"])
def test_days(text):
    moment = parse(text)
    assert (moment.time.isoformat(), moment.time_known) == ("2025-03-04T00:00:00+07:00", False)


def test_month_first_with_a_twelve_hour_clock():
    assert (
        parse("3/4/2025 12:10:00 AM", month_first=True).time.isoformat()[:16] == "2025-03-04T00:10"
    )
    assert parse("3/4/2025 12:10:00 PM", month_first=True).time.hour == 12


@pytest.mark.parametrize("text", ["", "hôm qua", "31/2/2025", "2025-03-04 25:00", "2025", "1.2.3"])
def test_what_is_no_date(text):
    assert parse(text) is None


@given(st.integers(10**9, 2 * 10**9))
def test_it_reads_what_the_standard_library_writes(seconds):
    moment = datetime.fromtimestamp(seconds, UTC)
    assert parse(format_datetime(moment)).time == parse(moment.isoformat()).time == moment


DAYS = st.dates(date(1980, 1, 1), date(2068, 12, 31))
DAY_FORMS = st.sampled_from(
    [
        *["{0:%d/%m/%Y}", "{0.day}-{0.month}-{0:%y}", "{0.day}.{0.month}.{0.year}", "{0:%Y/%m/%d}"],
        *["Thứ 2, {0.day}/{0.month}/{0.year}", "ngày {0.day} tháng {0.month} năm {0.year}"],
        *["{0:%d-%b-%y}", "{0:%B} {0.day}, {0.year}", "{0:%Y-%m-%d}"],
    ]
)


@given(DAYS, DAY_FORMS)
def test_a_day_reads_back_however_it_is_written(day, form):
    assert parse(form.format(day)) == (start_of(day), False)


@given(
    DAYS,
    DAY_FORMS,
    st.times().map(lambda time: time.replace(second=0, microsecond=0)),
    st.sampled_from(["{:%H:%M}", "{0.hour}h{0:%M}", "{:%I:%M:%S %p}"]),
    st.sampled_from(["{day} {time}", "{day}, {time}", "{day} - {time}", "{time} {day}"]),
    st.none() | st.integers(-11, 13),
)
def test_a_moment_reads_back_however_it_is_written(day, day_form, time, time_form, order, offset):
    text = order.format(day=day_form.format(day), time=time_form.format(time))
    text += "" if offset is None else f" (GMT{offset:+})"
    zone = VIETNAM if offset is None else timezone(timedelta(hours=offset))
    assert parse(text) == (datetime.combine(day, time, zone), True)


PIECES = [*"0129/-.:+ ThZ٣²", "0001", "9999", "2025-11-06", "31/12/", "23:59", "gmt", "pm", "jan"]


@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=9).map("".join), st.booleans())
def test_any_text_is_a_moment_in_vietnam_or_none(text, month_first):
    moment = parse(text, month_first=month_first)
    assert moment is None or moment.time.tzinfo is VIETNAM
