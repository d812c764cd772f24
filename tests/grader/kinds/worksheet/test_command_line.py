"""Issuing, checking and grading, as an instructor and a student do them."""

import csv
import json

import pandas as pd
import pytest

from grader.cli.main import main
from tests.grader.kinds.worksheet.outsider.student import filled_in
from tests.grader.kinds.worksheet.posing import issued

QUIZ = """
name = "quiz"
worksheet = { personal = false, instructions = "Answer <b>both</b>." }
tasks = [
    { id = "value", kind = "question", points = 2, options = { type = "root-value", tree = [[3, 5], 2] } },
    { id = "arcs", kind = "question", points = 3, options = { type = "pruned-arcs" } },
]
"""


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Runs a command in this process, which is quicker, and gives its exit code and output."""
    monkeypatch.chdir(tmp_path)

    def ran(command):
        with pytest.raises(SystemExit) as exited:
            main(command.split())
        return exited.value.code or 0, "".join(capsys.readouterr())

    return ran


def solve(folder):
    questions = json.loads((folder / "worksheet.json").read_text())["questions"]
    answers = folder / "answers.txt"
    answers.write_text(filled_in(answers.read_text(), questions))


def hand_in(folder, text):
    folder.mkdir(parents=True)
    (folder / "answers.txt").write_text(text)


def results(out):
    return {path.parent.name: json.loads(path.read_bytes()) for path in out.glob("students/*/result.json")}


def held(out):
    return {student: hold["cause"] for student, each in results(out).items() for hold in each["holds"]}


def earned(out):
    return {student: sum(task["score"] for task in each["tasks"]) for student, each in results(out).items()}


@pytest.mark.slow
def test_a_class_is_graded_with_no_roster_and_each_oddity_is_flagged(run, tracemark, tmp_path):
    handed = tmp_path / "class"
    assert run("worksheet pruning --student s001 --out class/s001")[0] == 0
    assert {path.name for path in (handed / "s001").iterdir()} == {
        "worksheet.html",
        "worksheet.json",
        "answers.txt",
    }
    solve(handed / "s001")
    hand_in(handed / "copier", (handed / "s001" / "answers.txt").read_text())
    hand_in(handed / "s002", issued("pruning", "s002").answered.split("\n", 1)[1])
    hand_in(handed / "s003", "root: 4\n")
    hand_in(handed / "s004", issued("pruning", "s004").issued.answers_file({}))

    done = tracemark("grade", "pruning", handed, "--out", tmp_path / "out", "--jobs", 1)

    assert done.returncode == 0, done.stderr
    graded = results(tmp_path / "out")
    scores = {student: result["score"] for student, result in graded.items()}
    assert [student for student, result in graded.items() if result["holds"]] == ["s003"]
    del scores["s003"]
    assert scores == {"s001": 100, "copier": 100, "s002": 100, "s004": 0}
    damaged = {student for student, result in graded.items() if "damaged" in "".join(result["flags"])}
    assert damaged == {"s002", "s003"}
    index = (tmp_path / "out" / "index.html").read_text(encoding="utf-8")
    assert "2 students handed in the same personal worksheet" in index


def test_the_wrong_secret_stops_grading_and_gives_no_zeros(run, tmp_path):
    hand_in(tmp_path / "class" / "s001", issued("pruning").answered)
    code, said = run("grade pruning class --out out --secret another")
    assert code == 2
    assert "No worksheet in this class fits the course secret" in said
    assert results(tmp_path / "out") == {}
    assert not (tmp_path / "out" / "gradebook.csv").exists()


def test_one_sheet_that_fits_a_new_secret_gives_the_others_no_zero(run, tmp_path):
    hand_in(tmp_path / "class" / "s001", issued("pruning").answered)
    hand_in(tmp_path / "class" / "s002", issued("pruning", "s002", secret="new").answered)
    run("grade pruning class --out out --secret new --jobs 1")
    assert held(tmp_path / "out") == {"s001": "other-secret"}


@pytest.mark.parametrize(
    "first", ["--roster roster.csv --key", "--roster roster.csv --print", "--student s001"]
)
@pytest.mark.parametrize("second", ["--secret new", "--secret new --print", "--practice"])
def test_issuing_again_under_another_secret_changes_nothing(run, tmp_path, first, second):
    def contents():
        return {path: path.read_bytes() for path in (tmp_path / "sheets").rglob("*") if path.is_file()}

    (tmp_path / "quiz.toml").write_text(QUIZ)
    (tmp_path / "roster.csv").write_text("student\ns001\n")
    assert run(f"worksheet quiz.toml --out sheets {first}")[0] == 0
    before = contents()
    code, said = run(f"worksheet quiz.toml --out sheets --roster roster.csv {second}")
    assert (code, "another course secret" in said, contents()) == (2, True, before)
    assert b"test-secret" not in b"".join(before.values())


def test_a_sheet_of_version_1_is_issued_again_as_it_was(run, tmp_path):
    hand_in(tmp_path / "sheets" / "s001", blank := issued("pruning", version=1).issued.answers_file({}))
    (tmp_path / "roster.csv").write_text("student\ns001\ns002\n")
    assert run("worksheet pruning --roster roster.csv --out sheets")[0] == 0
    assert (tmp_path / "sheets" / "s001" / "answers.txt").read_text() == blank
    assert " v2 " in (tmp_path / "sheets" / "s002" / "answers.txt").read_text()


def test_a_student_checks_a_file_with_no_secret_and_learns_no_marks(run, tmp_path, monkeypatch):
    monkeypatch.delenv("TRACEMARK_SECRET")
    paper, answers = issued("pruning"), tmp_path / "answers.txt"
    answers.write_text(paper.answered)
    right = run("check pruning answers.txt")
    answers.write_text(paper.issued.answers_file(paper.solutions | {"root": "-1"}))
    assert run("check pruning answers.txt") == right
    assert right[0] == 0
    answers.write_text(paper.issued.answers_file(paper.solutions | {"root": "?"}))
    assert run("check pruning answers.txt") == (1, "Line 2: `root` cannot be marked: `?` is not a number.\n")


def test_a_roster_gives_each_student_a_folder_and_keeps_the_keys_apart(run, tmp_path):
    (tmp_path / "roster.csv").write_text("student;name\r\ns001;<i>one</i>\r\ns002;two\r\n", encoding="utf-16")
    assert run("worksheet pruning --roster roster.csv --key --out sheets")[0] == 0
    for student in ("s001", "s002"):
        paper, folder = issued("pruning", student), tmp_path / "sheets" / student
        assert (folder / "answers.txt").read_text() == paper.issued.answers_file({})
        assert not (folder / "key.html").exists()
        key = (tmp_path / "sheets" / "_keys" / f"{student}.html").read_text(encoding="utf-8")
        assert f"arcs-left: {paper.solutions['arcs-left']}" in key
    assert "&lt;i&gt;one" in (tmp_path / "sheets" / "s001" / "worksheet.html").read_text(encoding="utf-8")


def test_the_issued_folder_can_be_graded_with_a_browsers_copy_beside_the_blank(run, tmp_path):
    (tmp_path / "roster.csv").write_text("student\ns001\n")
    run("worksheet pruning --roster roster.csv --key --out sheets")
    (tmp_path / "sheets" / "s001" / "answers (1).txt").write_text(issued("pruning").answered)
    assert run("grade pruning sheets --out out --jobs 1")[0] == 0
    assert {student: each["score"] for student, each in results(tmp_path / "out").items()} == {"s001": 100}


def test_one_sheet_can_be_set_for_the_whole_class(run, tmp_path):
    (tmp_path / "quiz.toml").write_text(QUIZ)
    assert run("worksheet quiz.toml --out class/s001")[0] == 0
    solve(tmp_path / "class" / "s001")
    hand_in(tmp_path / "class" / "s002", (tmp_path / "class" / "s001" / "answers.txt").read_text())
    assert run("grade quiz.toml class --out out --jobs 1")[0] == 0
    assert [(each["score"], each["flags"]) for each in results(tmp_path / "out").values()] == [(5, [])] * 2
    assert "same personal worksheet" not in (tmp_path / "out" / "index.html").read_text(encoding="utf-8")
    assert "gives away the real answer: `value`" in run("worksheet quiz.toml --practice --out practice")[1]


def test_issuing_again_never_loses_answers(run, tmp_path):
    hand_in(tmp_path / "sheet", answered := issued("pruning").answered)
    assert "Kept" in run("worksheet pruning --student s001 --out sheet")[1]
    assert run("worksheet pruning --student s002 --out sheet")[0] == 2
    assert (tmp_path / "sheet" / "answers.txt").read_text() == answered


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "Say whose worksheet"),
        ("--student s001 --roster roster.csv", "not both"),
        ("--practice --secret mine", "uses no secret"),
        ("--roster absent.csv", "absent.csv"),
    ],
)
def test_bad_usage_writes_nothing(run, tmp_path, arguments, cause):
    code, said = run(f"worksheet pruning --out sheet {arguments}")
    assert (code, cause in said, (tmp_path / "sheet").exists()) == (2, True, False)


@pytest.fixture
def paper_table(run, tmp_path):
    """Prints a quiz for three, and gives a function that types rows into its table."""
    (tmp_path / "quiz.toml").write_text(QUIZ.replace("personal = false", "personal = true"))
    (tmp_path / "roster.csv").write_text("student\ns001\ns002\ns003\n")
    assert run("worksheet quiz.toml --roster roster.csv --print --out exam")[0] == 0
    table = tmp_path / "exam" / "answers.csv"
    blank = table.read_text(encoding="utf-8-sig")

    def fill(*answers, change=("", "")):
        header, *rows = blank.splitlines()
        filled = [row.removesuffix(",") + typed for row, typed in zip(rows, answers, strict=True)]
        table.write_text("\n".join([header, *filled]).replace(*change))

    return fill


def test_a_printed_exam_is_graded_from_one_table(run, paper_table, tmp_path):
    arcs = issued(tmp_path / "quiz.toml").solutions["arcs"]
    paper_table(f'3,"{arcs}"', "6/2,Z9", "#NAME?,")
    assert "Kept" in run("worksheet quiz.toml --roster roster.csv --print --out exam")[1]
    code, said = run("grade quiz.toml exam/answers.csv --out out --jobs 1")
    assert code == 0
    assert "answers.csv, line 3: `arcs` cannot be marked" in said
    assert "line 4: `value` holds `#NAME?`" in said
    graded = {student: (each["score"], each["flags"]) for student, each in results(tmp_path / "out").items()}
    assert graded == {"s001": (5, []), "s002": (2, []), "s003": (0, [])}
    assert f"arcs: {arcs}" in (tmp_path / "exam" / "keys.html").read_text(encoding="utf-8")
    assert 'class="solution"' not in (tmp_path / "exam" / "exams.html").read_text(encoding="utf-8")


def test_the_table_of_answers_may_be_a_workbook(run, paper_table, tmp_path):
    paper_table("3,", ",", ",")
    table = pd.read_csv(tmp_path / "exam" / "answers.csv", dtype=str)
    table.to_excel(tmp_path / "answers.xlsx", index=False)
    code, said = run("grade quiz.toml answers.xlsx --out out --jobs 1")
    assert code == 0 and "no answers for s002 and s003" in said
    assert {student: each["score"] for student, each in results(tmp_path / "out").items()} == {"s001": 2}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (("s002", "s001"), "line 3: `s001` is also on line 2"),
        (("s002", "s020"), "issued to another student"),
        (("arcs", "arks"), "no column for the question `arcs`"),
        (("3,K", "3,K, L"), "too many cells"),
        (("3,K", "02-Sep,K"), "made a date of `value`"),
    ],
)
def test_a_slip_in_the_table_stops_grading(run, paper_table, tmp_path, change, cause):
    paper_table("3,K", "3,K", ",", change=change)
    code, said = run("grade quiz.toml exam/answers.csv --out out --jobs 1")
    assert (code, cause in said, results(tmp_path / "out")) == (2, True, {})


def type_in(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)


@pytest.mark.parametrize("version", [pytest.param(1, marks=pytest.mark.slow), 2])
@pytest.mark.parametrize("has_codes", [True, pytest.param(False, marks=pytest.mark.slow)])
def test_an_id_that_a_spreadsheet_took_for_a_number_is_put_back(run, tmp_path, version, has_codes):
    papers = {
        "7": issued("pruning", "007", version=version),
        "123.0": issued("pruning", "123", version=version),
    }
    rows = [
        {"student": typed, "sheet": paper.issued.code if has_codes else "", **paper.solutions}
        for typed, paper in papers.items()
    ]
    type_in(tmp_path / "answers.csv", rows)
    assert run("grade pruning answers.csv --out out --jobs 1")[0] == 0
    assert (earned(tmp_path / "out"), held(tmp_path / "out")) == ({"007": 100, "123": 100}, {})


@pytest.mark.slow
def test_paper_answers_that_fit_no_sheet_are_held(run, tmp_path):
    right = [{"student": each, **issued("pruning", each).solutions} for each in ("s001", "s002", "s003")]
    type_in(tmp_path / "answers.csv", [right[0], right[1] | {"student": "s020"}])
    run("grade pruning answers.csv --out mistyped --jobs 1")
    assert held(tmp_path / "mistyped") == {"s020": "sheet-unknown"}

    type_in(
        tmp_path / "answers.csv", [*right[:2], right[2] | issued("pruning", "s003", secret="new").solutions]
    )
    run("grade pruning answers.csv --out other --secret new --jobs 1")
    assert held(tmp_path / "other") == dict.fromkeys(["s001", "s002", "s003"], "sheet-unknown")


def test_a_quiz_written_out_in_full_needs_no_codes_and_numbers_may_be_a_spreadsheets(run, tmp_path):
    (tmp_path / "quiz.toml").write_text(
        """
        name = "quiz"
        tasks = [
          { id = "value", kind = "question", points = 2, options = { type = "root-value", tree = [12, 4] } },
          { id = "half", kind = "question", points = 1, options = { type = "root-value", tree = [1, 4.5] } },
          { id = "move", kind = "question", points = 4, options = BOARD },
        ]
    """.replace("BOARD", '{ type = "tictactoe-move", board = ".XX/OO./..." }')
    )
    (tmp_path / "answers.csv").write_text(
        "student;value;half;move\ns001;1.2E+01;4,5;1.0\ns002;12,0;4.5;1,0\n"
    )
    assert run("grade quiz.toml answers.csv --out out --jobs 1")[0] == 0
    assert (earned(tmp_path / "out"), held(tmp_path / "out")) == ({"s001": 7, "s002": 7}, {})
