"""`tracemark term`, against totals worked out by hand."""

import csv
import shutil

import openpyxl
import pytest

TERM = """
slip_days = 2

[[categories]]
name = "Labs"
weight = 60
drop_lowest = 1
assignments = [
    { folder = "lab3", column = "" },
    { folder = "lab2", column = "Lab 2" },
    { folder = "lab1", column = "Lab 1" },
]

[[categories]]
name = "Project"
weight = 40
assignments = [{ folder = "project", column = "Project" }]
"""
CANVAS = [
    ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Lab 1 (1)", "Lab 2 (2)", "Project (3)"],
    ["    Points Possible", "", "", "", "", 10, 10, 100],
    ["One, Student", 101, "", "s001", "A"],
    ["Two, Student", 102, "", "s002", "A"],
]
# For each folder: its day due, and each student's mark and day of handing in.
FOLDERS = {
    "lab1": (1, {"s001": (10, 2), "s002": (6, 1)}),
    "lab2": (8, {"s001": (10, 11), "s002": (4, 8)}),
    "lab3": (15, {"s001": (6, 15)}),
    "project": (22, {"s001": (10, 23), "s002": (10, 24)}),
}


def grade_folder(course, name, due, work):
    course.out = course.root / name
    course.out.mkdir()
    shutil.rmtree(course.submissions, ignore_errors=True)
    times = ["student,submitted at"]
    for student, (mark, day) in work.items():
        course.hand_in(student, mark)
        times.append(f"{student},2026-03-{day:02} 12:00")
    (course.root / f"{name}.csv").write_text("\n".join(times))
    (course.out / "policy.toml").write_text(
        f'due = 2026-03-{due:02}\ntime_zone = "UTC"\npercent_per_day = 10'
    )
    assert course.grade("--roster", course.root / f"{name}.csv").code == 0


@pytest.fixture
def term(course):
    for name, (due, work) in FOLDERS.items():
        grade_folder(course, name, due, work)
    (course.root / "term.toml").write_text(TERM)
    return course.root / "term.toml"


def test_slip_days_go_in_order_of_due_date_and_the_lowest_is_dropped(course, term, page):
    book = openpyxl.Workbook()
    for row in CANVAS:
        book.active.append(row)
    book.save(course.root / "canvas.xlsx")
    ended = course.run("term", term, "--gradebook", course.root / "canvas.xlsx")
    assert ended.code == 0, ended.err
    rows = list(csv.DictReader((course.root / "term.csv").read_text().splitlines()))
    columns = ("lab1", "lab2", "lab3", "project", "Labs %", "total")
    assert [[float(row[column]) for column in columns] for row in rows] == [
        [10, 8, 6, 9, 90, 90],
        [6, 4, 0, 10, 50, 70],
    ]
    upload = list(csv.reader((course.root / "term-upload.csv").read_text("utf-8-sig").splitlines()))
    assert [list(map(float, row[5:])) for row in upload[2:]] == [[10, 8, 90], [6, 4, 100]]
    page.goto((course.root / "term.html").as_uri())
    page.click("tbody a")
    assert page.url.endswith("lab1/students/s001/report.html")
    term.write_text(TERM.replace(', column = "Lab 2"', ""))
    ended = course.run("term", term, "--gradebook", course.root / "canvas.xlsx")
    assert ended.code == 2 and "with the `column` of `lab2`" in ended.err


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("drop_lowest = 1", "drop_lowest = 3", "drops all"),
        ('"lab3"', '"lab2"', "listed twice"),
        ("slip_days", "slip_day", "slip_days"),
        ("slip_days = 2", "format = 2", "format"),
        ("slip_days = 2", "slip_days = true", "`slip_days`"),
        ('column = "Project"', "slip_days = 1", "`slip_days`"),
        ("slip_days = 2", "```toml", "```"),
        ('"lab3"', '"graded\\lab3"', "write /"),
        pytest.param("slip_days = 2", "slip_days = " + "9" * 5000, "not valid TOML", id="a huge number"),
    ],
)
def test_bad_settings_are_named(course, old, new, cause):
    (course.root / "term.toml").write_text(TERM.replace(old, new))
    ended = course.run("term", course.root / "term.toml")
    assert ended.code == 2 and "term.toml" in ended.err and cause in ended.err


def test_a_slip_day_is_saved_where_the_penalty_would_still_take_the_whole_mark(course):
    for name, due, mark, day in (("lab1", 1, 4, 7), ("lab2", 8, 10, 9)):
        grade_folder(course, name, due, {"s001": (mark, day)})
    (course.root / "term.toml").write_text(
        'slip_days = 1\ncategories = [{ name = "Labs", assignments = ["lab1", "lab2"] }]'
    )
    assert course.run("term", course.root / "term.toml").code == 0
    [row] = csv.DictReader((course.root / "term.csv").read_text().splitlines())
    assert (float(row["lab1"]), float(row["lab2"])) == (0, 10)


@pytest.mark.parametrize("roster", ["", 'roster = "names.csv"'])
def test_work_that_could_not_be_matched_leaves_the_total_blank(course, roster):
    names = course.root / "names.csv"
    names.write_text("student,name\ns001,Same Name\ns002,Same Name\ns003,Other Name\ns004,Last Name\n")
    for lab, folders in {"lab1": ("s001", "s002", "s003", "s004"), "lab2": ("Same Name", "s003")}.items():
        course.submissions, course.out = course.root / f"{lab}-in", course.root / lab
        for folder in folders:
            course.hand_in(folder)
        course.grade("--roster", names)
    (course.root / "term.toml").write_text(
        f'{roster}\ncategories = [{{ name = "Labs", assignments = ["lab1", "lab2"] }}]'
    )
    assert course.run("term", course.root / "term.toml").code == 0
    rows = csv.DictReader((course.root / "term.csv").read_text().splitlines())
    totals = {row["student"]: row["total"] for row in rows}
    assert [totals[f"s00{n}"] for n in (1, 2, 3, 4)] == ["", "", "100.0", "50.0"]
    assert (course.root / "term.html").read_text("utf-8").count("<small>held</small>") == 3


def totals_over(course, *downloads):
    for place, work in enumerate(downloads):
        course.submissions, course.out = course.root / f"in{place}", course.root / f"lab{place}"
        for folder, mark in work.items():
            course.hand_in(folder, mark)
        assert course.grade().code == 0
    (course.root / "term.toml").write_text('categories = [{ name = "Labs", assignments = ["lab0", "lab1"] }]')
    assert course.run("term", course.root / "term.toml").code == 0
    rows = csv.DictReader((course.root / "term.csv").read_text().splitlines())
    return {row["name"] or row["student"]: row["total"] for row in rows}


def test_one_student_is_one_row_however_the_id_is_spelt_and_is_held_if_that_is_in_doubt(course):
    first = {"s001": 10, "007": 10, "abc123": 10, "gone": 10}
    assert totals_over(course, first, {"S001": 6, "7": 4, "abc1233": 10}) == {
        "s001": "80.0",
        "007": "70.0",
        "abc123": "",
        "abc1233": "",
        "gone": "50.0",
    }
    assert 'href="../term.html"' in (course.out / "index.html").read_text("utf-8")


def test_moodles_numbers_which_change_with_the_assignment_do_not_join_or_part_students(course):
    def folder(name, number):
        return f"{name}_{number}_assignsubmission_file"

    first = {folder("Student One", 11): 10, folder("Student Two", 12): 4}
    second = {folder("Student One", 12): 6, folder("Student Two", 31): 0}
    assert totals_over(course, first, second) == {"Student One": "80.0", "Student Two": "20.0"}


def test_an_extension_that_was_typed_after_grading_reaches_the_term(course, term):
    with (course.root / "project/policy.toml").open("a") as policy:
        policy.write("\n[extensions]\ns001 = 1\n")
    assert course.run("term", term).code == 0
    assert next(csv.DictReader((course.root / "term.csv").read_text().splitlines()))["project"] == "10.0"
    assert "<small>late, −2</small>" in (course.root / "term.html").read_text("utf-8")
