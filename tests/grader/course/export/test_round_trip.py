"""From a messy download to the upload file. Student n's code earns n points, so no swap can hide."""

import csv
import io
import json
import zipfile

import pytest

from grader.assignment.loading import load_assignment
from grader.cli.main import main
from grader.course.intake.single import read_submission
from grader.grading.marker import Marker
from grader.grading.planning import make_plan
from tests.grader.course.export import courses
from tests.grader.course.intake.packing import notebook, tarred, written, zipped

BITS = (1, 2, 4, 8, 16)
NUMBERS = range(1, 31)
ASSIGNMENT = (
    'name = "bits"\nfile = "search.py"\nreference = "model.py"\n[[cases]]\narguments = [3]\n'
    + "".join(f'[[tasks]]\nid = "bit{bit}"\nkind = "function"\npoints = {bit}\n' for bit in BITS)
)


def code(points):
    """The accent is in the answer, so code that is decoded wrongly earns nothing."""
    return "".join(f"def bit{bit}(n):\n    return 'é' * n * {int(bool(points & bit))}\n\n" for bit in BITS)


WRONG = code(0)
MESSES = [
    lambda own: {"Search.py": own},
    lambda own: {"search (1).py": own.encode("utf-8-sig"), "report.pdf": "%PDF"},
    lambda own: {"search-2.py": own.replace("\n", "\r\n").encode("cp1252")},
    lambda own: {"search.py.txt": own.encode("utf-16")},
    lambda own: {"search.py": f"# coding: mac-roman\n{own}".encode("mac-roman")},
    lambda own: {"search.py": f"from no_such_module import shape\n{own}"},
    lambda own: {"search.ipynb": notebook("!pip install x", own, "print(bit1(undefined))")},
    lambda own: {"hw.zip": zipped({"hw/search.py": own, "__MACOSX/hw/._search.py": "\0", "../up.py": ""})},
    lambda own: {"hw-1.tar.gz": tarred({"a/b/search.py": own, "a/b/old/search.py": WRONG})},
    lambda own: {"outer.zip": zipped({"Démo/inner.zip": zipped({"search.py": own})})},
    lambda own: {
        "repo.zip": zipped(
            {
                "r/src/search.py": own,
                "r/.git/search.py": WRONG,
                "r/env/pyvenv.cfg": "",
                "r/env/x/search.py": WRONG,
            }
        )
    },
    lambda own: {"search-1.py": "from mine import *\n", "mine-1.py": own},
    lambda own: {"my homework.py": own},
    lambda own: {"search.py": own, "search (1).py": WRONG},
    lambda own: {"search.py": own},
]
CLASS = [
    courses.Student(n, MESSES[n % len(MESSES)](code(n)), {"search.py": WRONG} if n % 2 else {})
    for n in NUMBERS
]
ABSENT = courses.Student(99, {}, {})


def tracemark(*arguments):
    with pytest.raises(SystemExit) as stop:
        main(list(map(str, arguments)))
    assert stop.value.code == 0


@pytest.fixture(scope="module")
def assignment(tmp_path_factory):
    return written(tmp_path_factory.mktemp("bits"), {"assignment.toml": ASSIGNMENT, "model.py": code(31)})


def uploaded(path):
    data = path.read_bytes()
    text, separator = (
        (data.decode("utf-16"), "\t") if data[:1] == b"\xff" else (data.decode("utf-8-sig"), ",")
    )
    rows = list(csv.DictReader(io.StringIO(text), delimiter=separator))
    title = next(title for title in rows[0] if title.startswith(("Bits", "Grade", "Home_work")))
    return [float(row[title]) for row in rows if "Points Possible" not in row.get("Student", "")]


def test_alone_in_a_clean_folder_student_n_earns_n(assignment, tmp_path):
    loaded = load_assignment(assignment)
    with Marker(make_plan(loaded, "test-secret")) as marker:
        alone = (read_submission(written(tmp_path / str(n), {"search.py": code(n)}), loaded) for n in NUMBERS)
        assert [marker.mark(submission).score for submission in alone] == list(NUMBERS)


@pytest.mark.parametrize(
    ("source", "system"),
    [
        *((system, system) for system in ("canvas", "moodle", "blackboard", "brightspace")),
        pytest.param("gradescope", "canvas", marks=pytest.mark.slow),
        pytest.param("git", "blackboard", marks=pytest.mark.slow),
    ],
)
def test_a_messy_download_becomes_the_upload_file_with_every_students_own_mark(
    assignment, tmp_path, source, system
):
    handed_in = getattr(courses, f"{source}_download")(CLASS)
    files = {
        "download.zip": zipped(handed_in),
        "theirs.csv": getattr(courses, f"{system}_gradebook")([ABSENT, *reversed(CLASS)]),
    }
    download, theirs = (written(tmp_path, files) / name for name in files)
    if source in ("git", "brightspace"):
        download = written(tmp_path / "unzipped", handed_in)
    out, upload, feedback = tmp_path / "graded", tmp_path / "upload.csv", tmp_path / "feedback.zip"
    with_reports = ["--feedback", feedback] if source in ("canvas", "moodle") else []
    tracemark("grade", assignment, download, "--out", out, "--roster", theirs, "--jobs", 1)
    named = ["--column", "Home_work 1"] * (system == "blackboard")
    tracemark("export", out, "--for", system, "--gradebook", theirs, "--out", upload, *with_reports, *named)
    assert uploaded(upload) == [0, *reversed(NUMBERS)]
    if with_reports:
        with zipfile.ZipFile(feedback) as archive:
            assert len(archive.namelist()) == len(CLASS)
            for name in archive.namelist():
                owner = next(part for part in name.split("_") if part.isdigit())
                assert archive.read(name) == (out / "students" / owner / "report.html").read_bytes()


def test_lateness_and_an_override_reach_the_upload_file(assignment, tmp_path):
    students = CLASS[27:]
    files = {
        "graded/policy.toml": 'due = 2026-10-09 12:00:00\ntime_zone = "Europe/Paris"\npercent_per_day = 50\n'
        'percent_of = "earned"\n[extensions]\n"029" = 1\n',
        "graded/overrides.csv": "student,task,score,reason\ns_30,bit1,1,Appeal\n",
        "download.zip": zipped(courses.blackboard_download(students)),
        "theirs.csv": courses.blackboard_gradebook(students),
    }
    out, upload = written(tmp_path, files) / "graded", tmp_path / "upload.csv"
    theirs = tmp_path / "theirs.csv"
    tracemark("grade", assignment, tmp_path / "download.zip", "--out", out, "--roster", theirs, "--jobs", 1)
    tracemark("export", out, "--gradebook", theirs, "--out", upload, "--column", "Home_work 1")
    assert uploaded(upload) == [14, 29, 15.5]
    assert json.loads((out / "students/s_30/result.json").read_bytes())["raw_score"] == 30
