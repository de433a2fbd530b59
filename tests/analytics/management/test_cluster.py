"""No test here may touch the database: the command needs none."""

import json
import subprocess
import sys
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from analytics.methods.gowstream import stream
from analytics.methods.gowstream.settings import PUBLISHED

FIRE = ["Cháy lớn tại kho vải Vân Hải trong đêm", "Kho vải Vân Hải cháy lớn, không ai bị thương"]
FERRY = ["Phà Sông Biếc mắc cạn giữa dòng", "Kéo phà Sông Biếc mắc cạn vào bờ"]
OTHERS = ["Giá lúa tăng nhẹ", "Khai mạc hội sách mùa thu", "Trường mới đón học sinh", "Mở chợ hoa"]


@pytest.fixture
def cluster(tmp_path):
    def run(rows, *arguments):
        path, out, err = tmp_path / "texts.jsonl", StringIO(), StringIO()
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
        call_command("cluster", path, *arguments, stdout=out, stderr=err)
        return [int(line) for line in out.getvalue().splitlines()], err.getvalue()

    return run


def test_prints_a_story_a_line_in_the_file_s_order(cluster):
    titles = [*OTHERS, FIRE[0], FERRY[0], FIRE[1], FERRY[1]]
    assert cluster([{"title": title} for title in titles]) == ([1, 2, 3, 4, 5, 6, 5, 6], "")


def test_reports_agreement_without_reading_the_answers(cluster):
    texts = ["ferry runs aground river", "rice price rises again"] * 2
    rows = [{"text": text, "story": story} for text, story in zip(texts, "0０11", strict=True)]
    assert cluster(rows, "--language", "none") == ([1, 2, 1, 2], "NMI 0.0000\nB-cubed F1 0.5000\n")


def test_rows_without_a_story_are_not_scored(cluster):
    rows = [
        {"title": FIRE[0], "story": "fire"},
        {"title": FIRE[0]},
        {"title": FERRY[0], "story": "b"},
    ]
    report = cluster(rows)[1]
    assert "B-cubed F1 1.0000" in report
    assert "2 of 3 rows" in report


def test_dates_keep_like_events_apart(cluster):
    days = ["2025-06-01", "2025-01-01", "2025-06-02T08:00:00+07:00"]
    assert cluster([{"title": FIRE[0], "published": day} for day in days])[0] == [1, 2, 1]


def test_daily_templates_do_not_chain(cluster):
    rows = [{"title": "Giá vàng hôm nay", "published": f"2025-06-0{day}"} for day in (1, 2, 3)]
    assert cluster(rows)[0] == [1, 2, 3]


@pytest.mark.parametrize("language", ["vi", "none"])
def test_a_bad_row_keeps_its_line(cluster, language):
    rows = [{"title": FIRE[0]}, {"title": ""}, {"title": FERRY[0]}, {"title": FIRE[0]}]
    stories, report = cluster(rows, "--language", language)
    assert stories == [1, 2, 3, 1]
    assert "texts.jsonl:2" in report


def test_unusable_input_is_refused(cluster, tmp_path):
    with pytest.raises(CommandError, match="absent"):
        call_command("cluster", tmp_path / "absent.csv")
    with pytest.raises(CommandError):
        cluster([])
    with pytest.raises(CommandError, match="seed"):
        cluster([{"title": "a"}], "--seed=-1")


@pytest.mark.parametrize("language", ["vi", "none"])
def test_the_published_settings_are_run_when_named(cluster, monkeypatch, language):
    used, assign = set(), stream.assign
    monkeypatch.setattr(stream, "assign", lambda *a: used.add(a[1]) or assign(*a))
    rows = [{"title": title} for title in (FIRE[0], FERRY[0], FIRE[0])]
    assert cluster(rows, "--language", language, "--settings", "published")[0] == [1, 2, 1]
    assert used == {PUBLISHED}


def test_the_command_line_does_not_hand_the_settings_to_django():
    command = [sys.executable, "manage.py", "cluster", "any.csv", "--settings", "best"]
    refusal = subprocess.run(command, capture_output=True, text=True, check=False).stderr
    assert "invalid choice: 'best'" in refusal
