import os
from datetime import datetime

import pytest

from grader.course.intake.download import open_download
from grader.course.intake.names import safe_ids
from grader.errors import InputError
from tests.grader.course.intake.packing import CODE, OTHER_CODE, SEARCH, tarred, written, zipped

WORK = zipped({"search.py": CODE})


@pytest.fixture(params=["folder", "zip", "zip with a wrapper"])
def opened(request, tmp_path):
    """Gives the download, and its submissions by student."""

    def open_(files, assignment=SEARCH):
        if request.param == "folder":
            path = written(tmp_path / "download", files)
        else:
            wrapper = "Wrapper/" if "wrapper" in request.param else ""
            packed = zipped({wrapper + name: content for name, content in files.items()})
            path = written(tmp_path, {"download.zip": packed}) / "download.zip"
        with open_download(path, assignment) as download:
            return download, {student: download.submission(student) for student in download.students}

    return open_


def code_of(submissions):
    return {student: each.files.get("search.py") for student, each in submissions.items()}


def test_a_plain_class_keeps_its_names_and_lists_what_is_left(opened):
    files = {"007/search.py": CODE, "a.b.zip": WORK, "c.tar.gz": tarred({"search.py": CODE}), "s9.py": CODE}
    files |= {"d/search.py": CODE, "d.zip": WORK, "e/essay.pdf": "", "notes.pdf": "", "__MACOSX/x": ""}
    download, submissions = opened(files | {"search.py": OTHER_CODE})
    assert code_of(submissions) == dict.fromkeys(["007", "a.b", "c", "d", "s9"], CODE) | {"e": None}
    assert download.system == "folder"
    assert [notice.split()[0] for notice in download.notices] == ["notes.pdf", "search.py"]


@pytest.mark.parametrize(
    "names",
    [
        ["cs101_2026_1_a.zip", "cs101_2026_2_b.zip", "cs101_2026_3_c.zip"],
        ["a_2026_1_hw.zip", "b_2026_2_hw.zip"],
        ["a_1001_2026_hw.zip", "b_1002_2026_hw.zip"],
        ["a_1001_5001_hw.zip", "s2.zip"],
        ["submission_1.zip", "submission_2.zip"],
    ],
)
def test_plain_names_that_resemble_a_course_systems_stay_plain(opened, names):
    download, _ = opened(dict.fromkeys(names, WORK))
    assert (download.system, download.students) == ("folder", [name[:-4] for name in names])


def test_git_clones_keep_their_names(opened):
    names = ["ai-search-s-1", "ai-search-team-s-1", "ai-search-s-3"]
    files = {f"{name}/{file}": CODE for name in names for file in ("search.py", ".git/HEAD")}
    download, _ = opened(files)
    assert (download.system, download.students) == ("git", sorted(names))


@pytest.mark.parametrize(
    "files",
    [
        {"search.py": CODE},
        {"search.py": CODE, "tests/test_it.py": "", "searchlab/graph.py": "", "old/search.py": ""},
        {"src/search.py": CODE, "tests/test_it.py": ""},
        {"search/search.py": CODE, "multiagent/multiAgents.py": ""},
        {"mine.py": CODE, "util.py": ""},
    ],
)
def test_one_students_folder_is_not_a_class(tmp_path, files):
    with pytest.raises(InputError, match="tracemark check"), open_download(written(tmp_path, files), SEARCH):
        pass


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("empty", "it is empty"),
        ("nowhere", "Give"),
        ("a.py", "one file"),
        ("a.zip", "damaged"),
        ("pdf", "b.pdf"),
    ],
)
def test_what_holds_no_class_is_bad_input(tmp_path, name, cause):
    written(tmp_path, {"empty/.DS_Store": "", "a.py": CODE, "a.zip": "PK", "pdf/b.pdf": ""})
    with pytest.raises(InputError, match=cause), open_download(tmp_path / name, SEARCH):
        pass


@pytest.mark.parametrize("folder", ["s1", "s1/project"])
def test_a_class_of_one_is_named_by_its_folder(tmp_path, folder):
    with open_download(written(tmp_path, {f"{folder}/search.py": CODE}), SEARCH) as download:
        assert download.students == ["s1"]


def test_the_output_folder_is_not_a_student(tmp_path):
    written(tmp_path, {"s1/search.py": CODE, "out/week1/index.html": "", "roster.csv": ""})
    with open_download(
        tmp_path, SEARCH, ignore=[tmp_path / "out/week1", tmp_path / "roster.csv"]
    ) as download:
        assert (download.students, download.notices) == (["s1"], [])


def test_a_student_is_read_only_when_asked_for(tmp_path):
    with open_download(written(tmp_path, {"s1/search.py": "", "s2/search.py": ""}), SEARCH) as download:
        written(tmp_path, {"s2/search.py": CODE})
        assert download.submission("s2").files == {"search.py": CODE}


def test_a_refusal_is_one_students_alone(opened):
    _, submissions = opened({"s1.zip": WORK[:40], "s2.zip": WORK})
    assert [bool(each.refusal) for each in submissions.values()] == [True, False]


@pytest.mark.skipif(os.name != "posix", reason="needs links")
def test_a_linked_student_folder_is_listed_and_not_followed(tmp_path):
    (written(tmp_path, {"s1/search.py": CODE}) / "s2").symlink_to(tmp_path / "s1")
    with open_download(tmp_path, SEARCH) as download:
        assert download.students == ["s1"]
        assert "s2 was not graded: it is a link" in download.notices[0]


def test_ids_can_be_folder_names_on_every_system():
    given = [
        "s1",
        "S1",
        "é",
        "e\u0301",
        "CON",
        "nul.txt",
        "a:b",
        "a?b",
        "a.",
        "..",
        "a/../b",
        "x" * 300,
        "\udce9",
    ]
    ids = safe_ids([*given, "Ünï Códe-01", "007"])
    assert len({each.casefold() for each in ids.values()}) == len(ids)
    assert [old for old, new in ids.items() if old == new] == ["s1", "é", "Ünï Códe-01", "007"]
    for each in ids.values():
        assert not set(each) & set("/:?") and each[0] != "." != each[-1] and len(each.encode()) < 255
        assert each.split(".")[0].lower() not in ("con", "nul")
    assert safe_ids(["S1", "s1", "s2"])["S1"] == ids["S1"]


def test_canvas(opened):
    download, submissions = opened(
        {
            "códeünï_1001_50001_search-2.py": CODE,
            "códeünï_1001_50002_util-2.py": "",
            "student_2_LATE_1002_50003_search.py": CODE,
            "student_3_1003_50004_2026_hw.zip": WORK,
            "student4_1004_50005_search.py": OTHER_CODE,
            "student4_1004_50006_search-1.py": CODE,
            "student5_1005_text.html": "<p>sorry</p>",
            "stray.pdf": "",
        }
    )
    assert download.system == "canvas"
    assert code_of(submissions) == dict.fromkeys(["1001", "1002", "1003", "1004"], CODE) | {"1005": None}
    assert "util.py" in submissions["1001"].files
    assert [student for student, each in submissions.items() if each.marked_late] == ["1002"]
    assert "search-1.py was uploaded after search.py" in submissions["1004"].flags[0]
    assert len(download.notices) == 1 and "stray.pdf" in download.notices[0]


def test_anonymous_canvas(opened):
    _, submissions = opened({"anon_1001_501_search.py": CODE, "LATE_anon_aB3x9_502_search.py": CODE})
    assert {key: (each.name, each.marked_late) for key, each in submissions.items()} == {
        "1001": ("", False),
        "aB3x9": ("", True),
    }


@pytest.mark.parametrize("joint", ["/", "_/", "_"])
def test_moodle_of_every_age(opened, joint):
    files = {
        f"Ünï Códe-01_71_assignsubmission_file{joint}search.py": CODE,
        f"Ünï Códe-01_71_assignsubmission_onlinetext{joint}onlinetext.html": "",
        f"Participant_72_assignsubmission_file{joint}my_work.zip": WORK,
    }
    download, submissions = opened(files)
    assert (download.system, code_of(submissions)) == ("moodle", {"71": CODE, "72": CODE})


def test_canvas_keeps_files_whose_names_differ_only_in_a_number(opened):
    files = {"one_1_70_search.py": CODE, "one_1_71_board-1.txt": "a", "one_1_72_board-2.txt": "b"}
    files |= {"two_2_80_search.py": OTHER_CODE, "two_2_81_search-1.py": CODE}
    _, submissions = opened(files)
    assert {name: submissions["1"].files[name] for name in ("board-1.txt", "board-2.txt")} == {
        "board-1.txt": b"a",
        "board-2.txt": b"b",
    }
    assert code_of(submissions)["2"] == CODE


def test_blackboard(opened):
    def attempt(user, day, **files):
        stem = f"Home_work 1_{user}_attempt_2026-10-{day}-09-05-00"
        return {f"{stem}_{name}.py": content for name, content in files.items()} | {
            f"{stem}.txt": f"Name: Student (the) {user} ({user})\r\nAssignment: Home_work 1\r\n"
        }

    files = attempt("s_1", "01", search=OTHER_CODE, util="") | attempt("s_1", "02", search=CODE)
    files |= attempt("s2", "01", search=CODE) | attempt("s2", "03")
    files |= {"Home_work 1_s_3_attempt_2026-10-01-09-05-00_search.py": CODE}
    download, submissions = opened(files)
    assert (download.system, download.notices) == ("blackboard", [])
    assert code_of(submissions) == dict.fromkeys(["s2", "s_1", "s_3"], CODE)
    assert (submissions["s_1"].name, list(submissions["s_1"].files)) == ("Student (the) s_1", ["search.py"])
    assert submissions["s_1"].submitted_at == datetime(2026, 10, 2, 9, 5)
    assert submissions["s2"].submitted_at == datetime(2026, 10, 1, 9, 5)
    assert "latest attempt has nothing to grade" in submissions["s2"].flags[0]


@pytest.mark.parametrize("joint", ["/", " - "])
def test_brightspace(opened, joint):
    files = {
        f"11-900 - Student 001 - Sep 24, 2026 105 PM{joint}search.py": OTHER_CODE,
        f"11-900 - Student 001 - Sep 24, 2026 926 PM{joint}search - Copy.py": CODE,
        f"12-900 - Student - Two - Sep 30, 2026 1159 PM{joint}search.py": OTHER_CODE,
        f"12-900 - Student - Two - Oct 1, 2026 1205 AM{joint}hw - May 1, 2020 100 PM.zip": WORK,
        "index.html": "",
    }
    download, submissions = opened(files)
    assert (download.system, download.notices) == ("brightspace", [])
    assert code_of(submissions) == {"11": CODE, "12": CODE}
    assert [(each.name, each.submitted_at) for each in submissions.values()] == [
        ("Student 001", datetime(2026, 9, 24, 21, 26)),
        ("Student - Two", datetime(2026, 10, 1, 0, 5)),
    ]


METADATA = """---
submission_1:
  :submitters:
  - :name: Student 001
    :sid: 007
    :email: s1@example.edu
  - :name: Student 002
    :email: s2@example.edu
  :created_at: 2026-12-05 12:00:00.000000000 -08:00
  :results:
    output: |+
      text

...
  :history:
  - :created_at: 2026-12-01 12:00:00.000000000 -08:00
    :submitters: []
...
submission_2:
  :history: []
  :submitters:
  - :name: Student 003
    :sid: '0'
    :email: s3@example.edu
  :created_at: 2026-12-06 01:00:00.000000000 Z
submission_3:
  :submitters:
  - :name: Student 004
    :sid: '0'
    :email: s4@example.edu
submission_9:
  :submitters: []
"""


def test_gradescope(opened):
    files = {f"assignment_5_export/submission_{n}/search.py": f"n = {n}" for n in (1, 2, 3, 4)}
    download, submissions = opened(files | {"assignment_5_export/submission_metadata.yml": METADATA})
    assert download.system == "gradescope"
    assert code_of(submissions) == {
        "007": b"n = 1",
        "s2@example.edu": b"n = 1",
        "s3@example.edu": b"n = 2",
        "s4@example.edu": b"n = 3",
        "submission_4": b"n = 4",
    }
    assert submissions["007"].submitted_at == datetime.fromisoformat("2026-12-05T20:00Z")
    assert submissions["s3@example.edu"].submitted_at == datetime.fromisoformat("2026-12-06T01:00Z")
    assert "submission_9" in download.notices[0]


def test_earlier_results_among_the_submissions_are_not_a_student(opened):
    files = {"a/search.py": CODE, "b/search.py": CODE, "b/.tracemark-class/lock": ""}
    download, _ = opened(files | {"graded/.tracemark-class/lock": "", "graded/index.html": ""})
    assert download.students == ["a", "b"]
    assert download.notices == ["graded was not graded: it belongs to no student."]
