"""Moodle's download and its worksheet are two files, and either may be the older."""

import csv

import pytest

HEADER = "Identifier,Full name,Grade,Maximum Grade,Last modified (submission),Last modified (grade)\n"
ON_TIME, LATE = '"Sunday, 1 March 2026, 9:00 AM"', '"Tuesday, 3 March 2026, 9:00 AM"'
FIRST, SECOND = [ON_TIME, ON_TIME, "-"], [ON_TIME, LATE, LATE]
"""The second student hands in again, and the third hands in late."""
RIGHT = {"1": 10, "2": 8, "3": 4}


def worksheet(course, times):
    rows = (f"Participant {n},Student 00{n},,10,{time},-\n" for n, time in enumerate(times, 1))
    (path := course.root / f"worksheet-{times.count(LATE)}.csv").write_text(HEADER + "".join(rows))
    return path


def download(course, *marks):
    for n, mark in enumerate(marks, 1):
        course.hand_in(f"Student 00{n}_{n}_assignsubmission_file", mark)


def uploaded(course, times):
    course.run("export", course.out, "--gradebook", worksheet(course, times), "--out", course.root / "up.csv")
    return [row["Grade"] for row in csv.DictReader((course.root / "up.csv").read_text().splitlines())]


@pytest.fixture
def graded(course):
    course.out.mkdir()
    (course.out / "policy.toml").write_text(
        'due = 2026-03-01T23:59:00\ntime_zone = "UTC"\npercent_per_day = 10'
    )
    download(course, 10, 4)
    course.grade("--roster", worksheet(course, FIRST))
    assert course.marks() == {"1": 10, "2": 4, "3": 0}
    return course


def test_both_new_files_at_once_hold_nobody(graded):
    download(graded, 10, 10, 6)
    graded.grade("--roster", worksheet(graded, SECOND))
    assert graded.marks() == RIGHT and uploaded(graded, SECOND) == ["10", "8", "4"]


def test_new_work_is_held_until_the_worksheet_is_new_too(graded):
    download(graded, 10, 10, 6)
    graded.grade()
    assert graded.holds() == {"2": "old-worksheet", "3": "old-worksheet"}
    graded.grade("--roster", worksheet(graded, SECOND))
    assert graded.marks() == RIGHT


def test_new_times_are_held_until_the_download_is_new_too(graded):
    graded.grade("--roster", worksheet(graded, SECOND))
    assert graded.holds() == {"2": "later-work", "3": "later-work"}
    download(graded, 10, 10, 6)
    graded.grade()
    assert graded.marks() == RIGHT


def test_later_work_that_only_the_uploads_worksheet_shows_is_left_alone(graded):
    assert uploaded(graded, SECOND) == ["10", "", ""]


def test_late_work_is_not_uploaded_without_its_penalty_where_no_worksheet_was_the_roster(course):
    course.out.mkdir()
    (course.out / "policy.toml").write_text(
        'due = 2026-03-01T23:59:00\ntime_zone = "UTC"\npercent_per_day = 10'
    )
    download(course, 10, 10, 6)
    course.grade()
    assert uploaded(course, SECOND) == ["10", "", ""]
