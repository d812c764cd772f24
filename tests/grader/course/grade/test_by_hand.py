"""Marks by hand, from a table or a page to the report and the upload."""

import csv

import openpyxl
import pytest

from grader.course.by_hand.division import Division, divided

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Two searches (77)
    Points Possible,,,,,40
"One, Student",101,,s001,A,
"Two, Student",102,,s002,A,
"Three, Student",103,,s003,A,
"Four, Student",104,,s004,A,31
"""


@pytest.fixture
def course(styled):
    return styled


@pytest.fixture
def graded(course):
    course.hand_in("s001")
    course.hand_in("s002", 6)
    assert course.grade().code == 0
    return course


def save(course, name, *rows, header="student,task,points,comment,rubric,line"):
    (course.out / "marks").mkdir(exist_ok=True)
    (course.out / "marks" / name).write_text("\n".join([header, *rows]), encoding="utf-8")


def test_an_unmarked_task_leaves_the_total_blank(graded):
    assert graded.marks() == {"s001": None, "s002": None}
    assert [task["status"] for task in graded.result("s001")["tasks"]] == ["passed", "passed", "pending"]


def test_marks_adjustments_and_rubric_items_are_merged_without_running_code(graded, marked):
    save(graded, "a.csv", "s001,style,8,Good", "s002,style,,,repeats", "s002,uniform_cost,+1.5,Appeal")
    assert graded.grade().code == 0
    assert (graded.marks(), marked) == ({"s001": 18, "s002": 14.5}, [])

    settings = graded.assignment / "assignment.toml"
    settings.write_text(settings.read_text().replace("repeats = 3", "repeats = 1"))
    graded.grade()
    assert (graded.marks(), marked) == ({"s001": 18, "s002": 16.5}, [])

    (graded.out / "marks/a.csv").unlink()
    graded.grade()
    assert graded.marks() == {"s001": None, "s002": None}
    assert graded.result("s002")["tasks"][1]["score"] == 0


def test_markers_who_disagree_give_no_mark(graded):
    save(graded, "a.csv", "s001,style,8,", "s002,style,7,")
    save(graded, "b.csv", "s001,style,5,", "s002,style,,,repeats")
    graded.grade()
    assert graded.marks() == {"s001": None, "s002": 13}
    assert "8 in a.csv and 5 in b.csv" in graded.result("s001")["holds"][0]["reason"]


def test_a_mark_for_work_that_has_changed_is_held_and_its_comment_keeps_its_own_lines(graded):
    save(graded, "a.csv", "s002,style,8,", "s002,breadth_first,-1,Slow,,3")
    graded.hand_in("s002", 10, prelude="# one\n# two\n# three\n")
    for _ in range(2):
        assert "work has changed since `style` was given 8 in a.csv" in graded.grade().out
        assert graded.marks()["s002"] is None
    report = graded.file("s002", "report.html").read_text("utf-8")
    assert "that you handed in earlier" in report and "paths, seen" in report and "# three" not in report


def exported(course):
    ended = course.run("export", course.out, "--out", course.root / "marks.csv")
    assert ended.code == 0, ended.err
    rows = csv.DictReader((course.root / "marks.csv").read_text("utf-8-sig").splitlines())
    return {row["student"]: row["score"] for row in rows}


@pytest.mark.parametrize("name", ["a.csv", "a.tsv", "a.txt", "a.xlsx"])
def test_any_table_is_read_by_export_and_an_adjustment_that_lost_its_sign_is_still_one(graded, name):
    rows = [
        ["Student", "Task", "Adjustment", "Rubric item"],
        ["S002", "style", 1, ""],
        ["s002", "style", "", "repeats"],
    ]
    save(
        graded, name, header="\n".join(("," if name == "a.csv" else "\t").join(map(str, row)) for row in rows)
    )
    if name.endswith("xlsx"):
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(graded.out / "marks" / name)
    assert exported(graded) == {"s001": "", "s002": "14"}


@pytest.mark.parametrize(
    ("name", "header"), [("a.ods", "student,task,points"), ("a.csv", "student,task,pionts")]
)
def test_a_file_or_a_column_that_is_not_understood_is_refused_by_name(graded, name, header):
    save(graded, name, "s001,style,8", header=header)
    ended = graded.run("export", graded.out, "--out", graded.root / "marks.csv")
    assert ended.code == 2 and name in ended.err and "not understood" in ended.err


def test_two_saves_of_one_table_hold_those_on_whom_they_differ(graded):
    save(graded, "a.csv", "s001,style,8,", "s002,style,8,", "s001,breadth_first,-4,Slow")
    save(graded, "a (1).csv", "s001,style,8,", "s002,style,8,", "s001,breadth_first,-2,Slow")
    assert exported(graded) == {"s001": "", "s002": "14"}
    (graded.out / "marks/a.csv").unlink()
    assert exported(graded)["s001"] == "16"


def test_two_markers_who_grant_one_appeal_hold_the_mark(graded):
    save(graded, "a.csv", "s002,style,8,", "s002,uniform_cost,+2,Appeal")
    save(graded, "b.csv", "s002,uniform_cost,+2,Granted")
    assert exported(graded)["s002"] == "" and graded.holds()["s002"] == "repeated-adjustment"


def test_the_class_page_says_who_waits_for_which_marker(graded, page):
    graded.run("review", graded.out, "--markers", "a,b")
    page.goto((graded.out / "index.html").as_uri())
    assert "Nothing needs a human" not in page.inner_text("body")
    assert [each.split()[2::7] for each in page.locator("#held li").all_inner_texts()] == [
        ["a.", "s001"],
        ["b.", "s002"],
    ]
    page.click("text=Marking by b")
    assert page.url.endswith("review/b.html")
    assert "no mark to confirm" in graded.run("confirm", graded.out, "unmarked").err


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("s001,style,11,", "more than the 10 points"),
        ("s001,style,good,", "should be a mark"),
        ("s001,stlye,5,", "style"),
        ("s001,uniform_cost,3,", "use a column `adjustment`"),
        ("s001,style,,,repeat", "repeats"),
        ("s001,style,,Here,,0", "whole number"),
    ],
)
def test_a_bad_row_names_its_line_and_changes_nothing(graded, row, cause):
    save(graded, "a.csv", "s002,style,8,", row)
    before = graded.contents()
    ended = graded.grade()
    assert ended.code == 2
    assert "a.csv" in ended.err and "line 3" in ended.err and cause in ended.err
    assert graded.contents() == before


def test_a_row_for_nobody_is_reported(graded):
    save(graded, "a.csv", "s0001,style,8,")
    ended = graded.grade()
    assert "s0001" in ended.out + ended.err


def test_a_marker_who_joins_takes_nothing_that_was_begun():
    students = [f"s{number:03}" for number in range(12)]
    first = divided(students, ["a", "b"], Division(), {})
    begun = {"a": first.students["a"][-2:]}
    again = divided([*students, "s999"], ["a", "b"], first, begun)
    assert all(set(first.students[each]) <= set(again.students[each]) for each in "ab")
    joined = divided(students, ["a", "b", "c"], first, begun)
    assert set(begun["a"]) <= set(joined.students["a"])
    assert sorted(each for share in joined.students.values() for each in share) == students
    assert [len(share) for share in joined.students.values()] == [4, 4, 4]


def download_from_canvas(course):
    for user, (name, mark) in enumerate({"one": 10, "two": 0, "three": 0, "four": 10}.items(), 101):
        course.hand_in(name, mark)
        (course.submissions / name / "search.py").rename(
            course.submissions / f"{name}student_{user}_{user}0_search.py"
        )
        (course.submissions / name).rmdir()
    (course.submissions / "onestudent_101_1011_report.pdf").write_bytes(b"%PDF-1.4")
    (course.root / "canvas.csv").write_text(CANVAS)


def uploaded(course, *options):
    upload = course.root / "upload.csv"
    ended = course.run(
        "export", course.out, "--gradebook", course.root / "canvas.csv", "--out", upload, *options
    )
    assert ended.code == 0, ended.err
    return {row[1]: row[-1] for row in list(csv.reader(upload.read_text("utf-8-sig").splitlines()))[2:]}


@pytest.mark.chromium_only
def test_two_markers_work_reaches_the_reports_and_a_canvas_upload(course, page):
    download_from_canvas(course)
    course.grade("--roster", course.root / "canvas.csv")
    assert course.run("review", course.out, "--markers", "a,b").code == 0

    def save_page():
        with page.expect_download() as saving:
            page.keyboard.press("s")
        saving.value.save_as(course.out / "marks" / saving.value.suggested_filename)

    page.goto((course.out / "review/a.html").as_uri())
    assert (course.out / "review" / page.get_attribute("#work a", "href")).read_bytes() == b"%PDF-1.4"
    page.keyboard.press("1")
    page.click('#work [data-line="3"]')
    page.keyboard.type("=1+1 <b>seen</b> twice\n")
    page.reload()
    assert page.inner_text("#progress") == "1 of 2 marked"
    assert page.inner_text('#work [data-line="3"] + p') == "=1+1 <b>seen</b> twice"
    page.keyboard.type("jfh")
    assert "103" not in page.inner_text("body") and "Three" not in page.inner_text("body")
    page.select_option("#group [name=scope]", "all")
    page.fill("#group [name=points]", "+1")
    page.fill("#group [name=comment]", "The handout misled you")
    page.click("text=Give to the group")
    save_page()

    page.goto((course.out / "review/b.html").as_uri())
    page.keyboard.type("p6")
    page.keyboard.press("Escape")
    page.keyboard.press("2")
    save_page()

    assert float(uploaded(course, "--no-scale")["101"]) == 17
    assert course.marks() == {"101": 17, "102": 5, "103": 11, "104": None}
    page.goto(course.file("101", "report.html").as_uri())
    assert "=1+1 <b>seen</b> twice" in page.inner_text("body")
    assert "paths, seen = " in page.inner_text(".listing")
    assert {user: float(cell) for user, cell in uploaded(course).items()} == {
        "101": 34,
        "102": 10,
        "103": 22,
        "104": 31,
    }


def test_check_takes_one_student_from_a_download(course):
    download_from_canvas(course)
    codes = [
        course.run("check", course.assignment, course.submissions, "--student", each).code
        for each in ("101", "102", "999")
    ]
    assert codes == [0, 1, 2]


def test_a_roster_gives_the_times_that_a_canvas_download_lacks(course):
    download_from_canvas(course)
    times = ["submitted at", "", "2026-03-03 09:00", "2026-03-01 09:00", "", ""]
    roster = course.root / "times.csv"
    roster.write_text("\n".join(map(",".join, zip(CANVAS.splitlines(), times, strict=True))))
    (course.root / "policy.toml").write_text('due = 2026-03-01\ntime_zone = "UTC"\npercent_per_day = 10')
    course.grade("--roster", roster, "--policy", course.root / "policy.toml")
    assert course.result("101")["lateness"]["days"] == 2


PROSE = """
name = "why"
title = "Why"
file = "answers.txt"

[[tasks]]
id = "why"
kind = "question"
points = 4
rubric = { vague = 1 }
options = { type = "prose", question = "Why is A* optimal?" }

[[tasks]]
id = "leaves"
kind = "question"
points = 1
options = { type = "number", question = "How many leaves?", answer = 4 }
"""


@pytest.mark.chromium_only
def test_an_answer_in_prose_reaches_its_marker_whole(course, page):
    (course.assignment / "assignment.toml").write_text(PROSE)
    sheet, answers = course.root / "sheet", course.submissions / "s001/answers.txt"
    assert course.run("worksheet", course.assignment, "--student", "s001", "--out", sheet).code == 0
    page.goto(next(sheet.rglob("worksheet.html")).as_uri())
    page.fill("textarea", "Of b² nodes, #1 // is\n<b>cheapest</b>")
    page.fill("[name=leaves]", "4")
    with page.expect_download() as saving:
        page.click("#save")
    saving.value.save_as(answers)
    answers.write_text(
        answers.read_text("utf-8").replace("\nleaves:", "\nleaves are last.\nleaves:"), "utf-8"
    )
    assert (course.grade().code, course.marks()) == (0, {"s001": None})
    assert course.result("s001")["tasks"][0]["notes"][1].endswith(
        "b² nodes, #1 // is <b>cheapest</b>\nleaves are last."
    )
    course.run("review", course.out, "--markers", "a")
    page.goto((course.out / "review/a.html").as_uri())
    assert "<b>cheapest</b>" in page.inner_text(".results")
    save(course, "a.csv", "s001,why,,,vague")
    assert (course.grade().code, course.marks()) == (0, {"s001": 4})
    assert course.run("audit", course.assignment, "--jobs", 1).code == 0
    assert (
        course.run("worksheet", course.assignment, "--practice", "--out", course.root / "practice").code == 0
    )
    page.goto(next((course.root / "practice").rglob("*.html")).as_uri())
    page.fill("[name=leaves]", "4")
    page.click("#mark")
    assert "1 of 1" in page.inner_text("#score")
