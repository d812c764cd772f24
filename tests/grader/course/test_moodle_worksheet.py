from datetime import datetime

import pytest

from grader.course.roster import read_roster
from grader.course.translated_dates import DateReader

HEADER = "A,B,C,D,E,F (g),H,I (j),K\n"


def entries(tmp_path, text):
    (tmp_path / "sheet.csv").write_text(text, encoding="utf-8")
    return read_roster(tmp_path / "sheet.csv").entries


@pytest.mark.parametrize(
    "text",
    [
        "Dienstag, 3. November 2026, 14:05",
        "mardi 3 novembre 2026, 14:05",
        "martes, 3 de noviembre de 2026, 14:05",
        "terça-feira, 3 de novembro de 2026 às 14:05",
        "вторник, 3 ноября 2026, 14:05",
        "wtorek, 3 listopada 2026, 14:05",
        "Úterý, 3. listopadu 2026, 14.05",
        "tiistaina 3. marraskuuta 2026, 14.05",
        "3 Kasım 2026, Salı, 2:05 PM",
        "Τρίτη, 3 Νοεμβρίου 2026, 2:05 μμ",
        "2026年 11月 3日(火曜日) 14:05",
        "2026年11月03日 星期二 下午2:05",
        "2026년 11월 3일 화요일 오후 2:05",
        "Thứ Ba, 3 tháng 11 2026, 2:05 PM",
        "الثلاثاء، 3 نوفمبر 2026، 2:05 م",
    ],
)
def test_a_time_is_read_in_any_language(text):
    assert DateReader().moment(text) == datetime(2026, 11, 3, 14, 5)


def test_a_month_that_two_languages_read_differently_needs_its_weekday():
    assert DateReader().moment("3 listopada 2026, 14:05") is None
    assert DateReader().moment("subota, 3. listopada 2026, 14:05") == datetime(2026, 10, 3, 14, 5)


def test_columns_are_found_with_no_known_heading_and_a_long_online_text(tmp_path):
    row = f'X 7,Student 007,ok,,"10,00","mardi 3 novembre 2026, 14:05",{"word " * 50_000},-,\n'
    [entry] = entries(tmp_path, HEADER + row)
    assert (entry.ids, entry.name) == (("moodle:7",), "Student 007")
    assert entry.submitted_at == datetime(2026, 11, 3, 14, 5)


def test_a_time_with_endless_minutes_is_reported_and_not_used(tmp_path):
    (tmp_path / "roster.csv").write_text(f"student,submitted at\ns001,2026-10-31 23:5{'9' * 30}\n")
    roster = read_roster(tmp_path / "roster.csv")
    assert roster.entries[0].submitted_at is None
    assert "line 2" in roster.notices[0]
