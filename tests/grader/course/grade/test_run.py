import json
import os

import openpyxl
import pytest

from grader.course import run
from grader.course.confinement import Sandbox, this_sandbox
from grader.course.workers import worker
from grader.grading.code_marker import CodeMarker

NO_SOCKET_GUARD = "Student code can open sockets."


def test_a_class_gets_a_gradebook_a_page_and_a_report_each(course):
    marks = course.fill(4)
    ended = course.grade()
    assert ended.code == 0
    assert (course.out / "gradebook.csv").read_text().splitlines() == [
        "student,score,max_score,breadth_first,uniform_cost",
        "s00,10.0,10.0,6.0,4.0",
        "s01,6.0,10.0,6.0,0.0",
        "s02,4.0,10.0,0.0,4.0",
        "s03,0.0,10.0,0.0,0.0",
    ]
    for student, mark in marks.items():
        assert course.result(student)["score"] == mark
        assert student in course.file(student, "report.html").read_text(encoding="utf-8")
        assert f"students/{student}/report.html" in (course.out / "index.html").read_text(encoding="utf-8")
    assert "4 students (4 graded now)" in ended.out
    assert "Mean 5.0 and median 5.0 of 10; 1 with full marks" in ended.out
    assert ended.out.endswith(f"Open {course.out / 'index.html'}\n")
    assert "\x1b" not in ended.out + ended.err


def test_the_folder_records_the_class_and_its_confinement_but_never_the_secret(course):
    course.fill(2)
    course.grade("--secret", "kept-from-everyone")
    record = json.loads((course.out / "class.json").read_text())
    assert (record["format"], record["students"]) == (2, ["s00", "s01"])
    assert record["confinement"] == list(this_sandbox().layers)
    assert not any(b"kept-from-everyone" in content for content in course.contents().values())


def test_a_student_on_the_roster_who_handed_in_nothing_is_missing(course):
    course.hand_in("007")
    (course.root / "roster.csv").write_text("student,name\n007,=1+1\n008,Student 008\n")
    assert "1 not handed in" in course.grade("--roster", course.root / "roster.csv").out
    rows, absent = course.rows(), course.result("008")
    assert [(row["student"], row["name"], row["handed_in"]) for row in rows.values()] == [
        ("007", "'=1+1", "yes"),
        ("008", "Student 008", "no"),
    ]
    assert (absent["handed_in"], {task["status"] for task in absent["tasks"]}) == (False, {"missing"})
    course.hand_in("008", 6)
    course.grade()
    assert course.marks() == {"007": 10, "008": 6}


def test_a_file_that_belongs_to_nobody_is_listed(course):
    course.fill(1)
    (course.submissions / "stray.pdf").write_text("")
    assert "stray.pdf" in course.grade().out
    assert "stray.pdf" in (course.out / "index.html").read_text(encoding="utf-8")


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such file names")
def test_a_name_cannot_steer_the_terminal_or_a_ci_log(course):
    course.fill(1)
    (course.submissions / "::error::\x1b[2J[red]\n::stop::##[error].pdf").write_text("")
    out = course.grade().out
    assert "[red]" in out
    assert "\x1b" not in out and "##[" not in out
    assert not any(line.lstrip().startswith("::") for line in out.splitlines())


def test_a_report_that_cannot_be_drawn_is_a_fault_that_costs_no_mark(course, monkeypatch):
    course.fill(1)
    with monkeypatch.context() as patch:
        patch.setattr("grader.report.student.student_page", lambda *_: 1 / 0)
        ended = course.grade()
    assert (ended.code, course.marks()) == (2, {"s00": 10}) and "ZeroDivisionError" in ended.err
    assert course.grade().code == 0 and course.file("s00", "report.html").exists()


def test_a_grader_fault_is_a_blank_and_exit_2_and_is_tried_again(course, marked):
    course.fill(2)
    working = CodeMarker.mark

    def failing(marker, submission, *more):
        if submission.student == "s00":
            raise ZeroDivisionError("planted")
        return working(marker, submission, *more)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(CodeMarker, "mark", failing)
        ended = course.grade()
    assert (ended.code, course.marks()) == (2, {"s00": None, "s01": 6})
    assert course.rows()["s00"]["breadth_first"] == ""
    assert "s00: Grader fault: ZeroDivisionError: planted" in ended.err
    marked.clear()
    ended = course.grade()
    assert (ended.code, course.marks(), marked) == (0, {"s00": 10, "s01": 6}, ["s00"])
    assert "s00: no mark -> 10" in ended.out


@pytest.mark.parametrize("name", ["index.html", "gradebook.csv", "class.json", "students"])
def test_a_folder_with_somebody_elses_file_is_left_as_it_was(course, name):
    course.fill(1)
    course.out.mkdir()
    (course.out / name).write_text("mine")
    ended = course.grade()
    assert ended.code == 2 and name in ended.err
    assert {path.name: path.read_text() for path in course.out.iterdir()} == {name: "mine"}


def test_a_run_that_graded_nobody_does_not_make_the_folder_ours(course):
    course.fill(1)
    assert course.grade("--roster", course.root / "nowhere.csv").code == 2
    (course.out / "gradebook.csv").write_text("mine")
    assert course.grade().code == 2
    assert course.contents() == {"gradebook.csv": b"mine"}


def test_a_class_in_which_nobody_has_the_file_is_refused(course):
    for student in ("s00", "s01"):
        (course.submissions / student).mkdir(parents=True)
        (course.submissions / student / "games.py").write_text("def minimax(game, state): ...")
    assert "the right assignment" in course.grade().err and course.contents() == {}
    course.hand_in("s01")
    assert (course.grade().code, course.marks()) == (0, {"s00": 0, "s01": 10})


def test_the_output_folder_may_lie_among_the_submissions_but_not_be_them(course):
    marks = course.fill(1)
    course.out = course.submissions
    assert "among the submissions" in course.grade().err
    course.out = course.submissions / "results"
    assert [course.grade().code, course.grade().code] == [0, 0]
    assert course.marks() == marks


def test_bad_input_changes_no_result(course):
    course.fill(1)
    course.grade()
    before = course.contents()
    course.hand_in("s00", 0)
    for option in ("--roster", "--policy", "--overrides"):
        ended = course.grade(option, course.root / "nowhere.csv")
        assert ended.code == 2 and "nowhere.csv" in ended.err
    assert course.contents() == before


def weaken(patch):
    weak = Sandbox(this_sandbox().layers, (NO_SOCKET_GUARD,))
    for module in (run, worker):
        patch.setattr(module, "this_sandbox", lambda: weak)


def test_a_missing_layer_is_warned_of_in_every_run_and_refused_on_request(course, marked, monkeypatch):
    course.fill(1)
    weaken(monkeypatch)
    refused = course.grade("--require-sandbox")
    assert (refused.code, marked, course.out.exists()) == (2, [], False)
    for ended in (refused, course.grade(), course.grade()):
        assert NO_SOCKET_GUARD in ended.err
    assert NO_SOCKET_GUARD in (course.out / "index.html").read_text(encoding="utf-8")


def test_requiring_the_sandbox_reruns_what_was_marked_without_it(course, marked, monkeypatch):
    from grader.sandbox.runner import Runner

    if (full := this_sandbox()).missing:
        pytest.skip("this machine cannot confine fully")
    course.fill(1)
    make = Runner.__init__
    with monkeypatch.context() as patch:
        patch.setattr(Runner, "__init__", lambda self, environment: make(self, environment, ("seccomp",)))
        assert "without full confinement" in course.grade().err
    ended = course.grade("--require-sandbox")
    assert (ended.code, ended.err, marked) == (0, "", ["s00", "s00"])
    assert course.result("s00")["confinement"] == list(full.layers)


def test_a_workbook_is_not_taken_for_a_zip_of_students(course):
    course.submissions = course.root / "roster.xlsx"
    openpyxl.Workbook().save(course.submissions)
    ended = course.grade()
    assert ended.code == 2 and "roster.xlsx is one file, not a class" in ended.err
