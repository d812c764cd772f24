import csv
import io
import json
import zipfile
from types import SimpleNamespace

import pytest

from grader.cli.main import main
from grader.results import Failure, Lateness, Override, Result, TaskResult
from grader.submission import Origin
from tests.grader.course.intake.packing import written, zipped

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (1),Search (2),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,100.00,(read only)
"001, Student",1,007,s1,A,-1.50,,50
"002, Student",2,008,s2,A,EX,61.00,50
"003, Student",3,009,s3,A,,EX,50
"Student, Test",9,,f3a9,A,,,
"""
MOODLE = """\ufeffIdentifier,Full name,Group,Grade,Maximum Grade,Grade can be changed,\
Last modified (grade),Feedback comments
Participant 1,Student 001,Red,,10.00,Yes,-,
Participant 2,Student 002,Red,,10.00,Yes,-,- see me
Participant 3,Student 003,Blue,4.00,10.00,No,-,
"""


def result(student, score, system="canvas", prefix="", **more):
    origin = Origin(
        system, prefix, (student if system in ("folder", "blackboard") else f"{system}:{student}",)
    )
    facts = {"assignment": "search", "max_score": 100, "tasks": [], "origin": origin} | more
    return Result(student=student, score=score, raw_score=score, **facts)


@pytest.fixture
def export(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(results, gradebook, *options):
        for each in results:
            files = {"result.json": each.model_dump_json(), "report.html": f"report of {each.student}"}
            written(tmp_path / "graded/students" / each.student, files)
        written(tmp_path, {"theirs.csv": gradebook})
        with pytest.raises(SystemExit) as stop:
            main(["export", "graded", "--gradebook", "theirs.csv", "--out", "upload.csv", *options])
        data = (tmp_path / "upload.csv").read_bytes() if stop.value.code == 0 else b""
        assert stop.value.code == 0 or not (tmp_path / "upload.csv").exists()
        return SimpleNamespace(code=stop.value.code, said="".join(capsys.readouterr()), data=data)

    return run


def rows(data):
    return list(csv.reader(io.StringIO(data if isinstance(data, str) else data.decode())))


def column(done, place):
    return [row[place] for row in rows(done.data) if row[0][-1:].isdigit() or row[0][:1].isdigit()]


def test_only_the_graded_cells_change(export):
    done = export([result("1", 87.5)], CANVAS, "--for", "canvas")
    assert rows(done.data) == rows(CANVAS.replace("-1.50,,", "-1.50,87.5,"))
    assert "No result, so left as it was: 2 (002, Student); 3 (003, Student)" in done.said


def test_a_grader_fault_and_an_excuse_are_never_overwritten(export):
    done = export([result("1", None), result("2", None), result("3", 90)], CANVAS)
    assert column(done, 6) == ["", "61.00", "EX"]
    assert "grader was at fault" in done.said and "Excused" in done.said


REFUSED = TaskResult(
    id="a", score=0, max_score=100, status="missing", failure=Failure(code="refused", fact="")
)
NO_FILE = REFUSED.model_copy(update={"failure": Failure(code="no-file", fact="")})


@pytest.mark.parametrize("facts", [{"handed_in": False}, {"tasks": [REFUSED]}, {"tasks": [NO_FILE]}])
def test_the_zero_for_nothing_to_grade_goes_only_into_an_empty_cell(export, facts):
    assert column(export([result(each, 0, **facts) for each in "123"], CANVAS), 6) == ["0", "61.00", "EX"]


def test_an_override_for_someone_absent_replaces_their_grade(export):
    done = export([result("2", 70, handed_in=False, overrides=[Override(score=70, reason="Oral")])], CANVAS)
    assert column(done, 6) == ["", "70", "EX"]
    assert "An earlier grade was replaced: 2" in done.said


def test_folders_are_matched_on_any_id_and_strangers_are_named(export):
    done = export([result("007", 1, "folder"), result("S2", 2, "folder"), result("zed", 3, "folder")], CANVAS)
    assert column(done, 6) == ["1", "2", "EX"]
    assert "NOT EXPORTED, since the gradebook has no row for them: zed" in done.said


def test_a_student_who_left_the_class_is_not_exported(export, tmp_path):
    written(tmp_path / "graded", {"class.json": json.dumps({"format": 1, "students": ["1"]})})
    assert column(export([result("1", 1), result("2", 2)], CANVAS), 6) == ["1", "61.00", "EX"]


def test_an_unfinished_run_is_not_exported(export, tmp_path):
    written(
        tmp_path / "graded", {"class.json": json.dumps({"format": 1, "students": ["1"], "finished": False})}
    )
    assert "cut short" in export([result("1", 1)], CANVAS).said


def test_the_exports_own_separator_and_decimal_mark_are_kept(export):
    done = export([result("1", 87.5)], CANVAS.replace(",", ";").replace(".", ","))
    assert b";-1,50;87,5;50\r\n" in done.data


@pytest.mark.parametrize("points", ["1000", '"1,000"', '"1,000.00"', '"1.000,00"', "1\xa0000.00", "1.00E+03"])
def test_the_columns_points_are_read_however_they_are_spelt(export, points):
    assert column(export([result("1", 87.5)], CANVAS.replace("100.00", points)), 6)[0] == "875"


def test_without_the_columns_points_the_marks_go_in_unscaled_and_that_is_said(export):
    done = export([result("1", 87.5)], CANVAS.replace("100.00", ""))
    assert column(done, 6)[0] == "87.5" and "out of 100" in done.said


def test_names_and_comments_stay_text(export):
    theirs = MOODLE.replace("Student 001", "=1+1").replace("Student 002", "@two").replace("No,-,", "No,-,=A1")
    table = rows(
        export([result("1", 5, "moodle", overrides=[Override(score=5, reason="=2+2")])], theirs).data
    )
    assert [row[1] for row in table[1:]] == ["'=1+1", "'@two", "Student 003"]
    assert [row[6:] for row in table[1:]] == [
        ["-", "Tracemark: total set to 5 (=2+2)"],
        ["-", "- see me"],
        ["-", "'=A1"],
    ]


def test_moodle_grades_are_scaled_and_lateness_is_explained(export):
    late = Lateness(days=2, penalty=20)
    done = export([result(each, 65.55, "moodle", lateness=late) for each in "123"], MOODLE)
    assert done.data.startswith("\ufeffIdentifier".encode())
    assert column(done, 3)[2] == "4.00"
    assert float(column(done, 3)[0]) == pytest.approx(6.555, abs=0.0051)
    assert column(done, 7) == ["Tracemark: 2 days late (-20)", "- see me", ""]
    assert "scaled to the column's 10 points" in done.said


def test_every_member_of_a_moodle_team_gets_its_grade(export):
    assert column(export([result("3", 80, "moodle", name="Red")], MOODLE.replace("No", "Yes")), 3) == [
        "8",
        "8",
        "4.00",
    ]


def test_blackboards_utf16_file_goes_back_as_it_came(export):
    theirs = "Username\tTotal [Total Pts: up to 9 Score] |1\tHW [Total Pts: 1,000 Score] |2\r\n"
    theirs += "s1\t0\tNeeds Grading\r\n"
    done = export([result("s1", 50, "blackboard")], theirs.encode("utf-16"))
    assert done.data.decode("utf-16") == theirs.replace("Needs Grading", "500")


def test_brightspace_namesakes_get_no_grade_rather_than_each_others(export):
    theirs = (
        "OrgDefinedId,Last Name,First Name,HW Points Grade <Numeric MaxPoints:50>,End-of-Line Indicator\n"
    )
    theirs += "#1,Name,Same,,#\n#2,Name,Same,,#\n#3,003,Student,,#\n"
    names = {"11": "Same Name", "12": "Same Name", "13": "Student 003"}
    done = export([result(student, 80, "brightspace", name=name) for student, name in names.items()], theirs)
    assert (column(done, 0), column(done, 3)) == (["#1", "#2", "#3"], ["", "", "40"])
    assert "by hand: 11 (Same Name); 12 (Same Name)" in done.said


@pytest.mark.parametrize("title", ["quiz", "Quiz (1)"])
def test_a_column_is_chosen_by_its_title(export, title):
    assert column(export([result("1", 50)], CANVAS, "--column", title), 5)[0] == "2.5"


@pytest.mark.parametrize(
    ("gradebook", "options", "cause"),
    [
        (CANVAS.replace("Search", "HW"), [], "--column and `Quiz` or `HW`"),
        (CANVAS, ["--column", "Exam"], "no column is `Exam`"),
        (CANVAS.replace("100.00", "#REF!"), [], "not a number of points"),
        (CANVAS, ["--for", "moodle"], "from Canvas, not from Moodle"),
        (CANVAS, ["--for", "canvass"], "did you mean `canvas`"),
        (CANVAS, ["--out", "theirs.csv"], "would replace"),
        (CANVAS, ["--feedback", "upload.csv"], "would replace"),
        (CANVAS.replace(",1,007", ",5,007"), [], "no result belongs to any row"),
        (CANVAS.replace(" (1)", "").replace(" (2)", ""), [], "Create the assignment"),
        (MOODLE.replace("Maximum Grade", "Scale"), [], "grade type"),
        ("student,name\n1,A\n", [], "not recognised"),
        ("Username,HW |1\n1,\n", ["--feedback", "f.zip"], "Blackboard has no feedback zip"),
    ],
)
def test_bad_input_writes_nothing_and_names_the_cause(export, gradebook, options, cause):
    done = export([result("1", 50)], gradebook, *options)
    assert done.code == 2 and cause in done.said


def test_a_folder_without_results_is_bad_input(export):
    assert "holds no results" in export([], CANVAS).said


@pytest.mark.parametrize(
    ("system", "gradebook", "prefix", "name"),
    [
        ("canvas", CANVAS, "student_LATE_1_501_", "student_LATE_1_501_report.html"),
        ("canvas", CANVAS, "student_2_1_501_", "student2_1_501_report.html"),
        ("moodle", MOODLE, "S 1_1_assignsubmission_file/", "S 1_1_assignsubmission_file/report.html"),
    ],
)
def test_feedback_is_named_after_the_download(export, tmp_path, system, gradebook, prefix, name):
    results = [result("1", 50, system, prefix), result("2", 0, system, handed_in=False)]
    export(results, gradebook, "--feedback", "feedback.zip")
    with zipfile.ZipFile(tmp_path / "feedback.zip") as archive:
        assert {each: archive.read(each) for each in archive.namelist()} == {name: b"report of 1"}


def test_canvas_may_export_the_name_as_two_columns(export):
    theirs = (
        "LastName,FirstName,ID,SIS Login ID,Section,Search (2)\n    Points Possible,,,,,10.00\n"
        "001,Student,1,s1,A,\nStudent,Test,9,f3a9,A,\n"
    )
    done = export([result("1", 87.5)], theirs)
    assert column(done, 5) == ["8.75"] and "No result" not in done.said


def test_moodles_maximum_may_be_missing_from_a_row(export):
    done = export([result("1", 87.5, "moodle")], MOODLE.replace("10.00", "", 1))
    assert column(done, 3)[0] == "8.75"


@pytest.mark.parametrize(
    ("before", "after", "is_told"),
    [("Needs Grading", "50", False), ("B+", "50", True), ("Exempt", "Exempt", True)],
)
def test_a_word_in_the_cell_is_never_lost_silently(export, before, after, is_told):
    done = export([result("s1", 50, "blackboard")], f"Username,Search [Total Pts: 100] |7\ns1,{before}\n")
    assert (column(done, 1), ": s1" in done.said) == ([after], is_told)


def test_a_feedback_zip_replaces_an_earlier_one_but_never_the_download(export, tmp_path):
    results = [result("1", 50, prefix="student_1_70_")]
    download = zipped({"student_1_70_search.py": "pass"})
    written(tmp_path, {"download.zip": download})
    assert export(results, CANVAS, "--feedback", "download.zip").code == 2
    assert (tmp_path / "download.zip").read_bytes() == download
    assert [export(results, CANVAS, "--feedback", "feedback.zip").code for _ in range(2)] == [0, 0]
