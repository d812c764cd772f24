import os
import subprocess
import sys
import zipfile

import pytest

from grader.course.intake.single import read_submission
from grader.errors import InputError
from grader.sandbox.inside.cells import cells_of
from tests.grader.course.intake.packing import (
    CODE,
    OTHER_CODE,
    SEARCH,
    WRITTEN,
    assignment_of,
    notebook,
    tarred,
    written,
    zipped,
)

TEXT = CODE.decode()


@pytest.fixture
def read(tmp_path):
    return lambda files, assignment=SEARCH: read_submission(written(tmp_path / "s001", files), assignment)


def run(source):
    names = {}
    exec(compile(source, "search.py", "exec"), names)
    return names


def test_a_clean_folder_needs_no_remark(read):
    submission = read({"search.py": CODE})
    assert (submission.student, submission.files) == ("s001", {"search.py": CODE})
    assert submission.notes == submission.flags == ()


@pytest.mark.parametrize(
    "name",
    [
        *("Search.py", "SEARCH.PY", "search (1).py", "search(2).py", "search-2.py", "search 2.py"),
        *("search.py.txt", "search.py.py", "search - Copy.py", "search copy 2.py", "Copy of search.py"),
        *("search.py (1).txt", "search-1.py.txt", "search-3f2a9c1e-1b2c-4d5e-8f90-a1b2c3d4e5f6.py"),
    ],
)
def test_a_renamed_file_is_graded_with_a_note_and_no_flag(read, name):
    submission = read({name: CODE})
    assert submission.files == {"search.py": CODE}
    assert (submission.notes, submission.flags) == ((f"{name} was graded as search.py.",), ())


@pytest.mark.parametrize("name", ["hw1.py", "s001_search.py", "search.txt", "search"])
def test_a_file_of_any_name_that_defines_the_tasks_is_graded_and_flagged(read, name):
    submission = read({name: CODE, "util.py": "X = 1\n"})
    assert submission.files == {"search.py": CODE, "util.py": b"X = 1\n"}
    assert name in submission.flags[0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_source_becomes_utf8_with_lf(read, encoding, line_end):
    assert read({"search.py": TEXT.replace("\n", line_end).encode(encoding)}).files["search.py"] == CODE


@pytest.mark.parametrize(
    ("declared", "real", "word"),
    [
        ("koi8-r", "koi8-r", "привет"),
        ("shift_jis", "shift_jis", "探索"),
        ("utf-8", "cp1252", "café"),
        ("latin-1", "utf-16", "café"),
        ("latin-1", "utf-8-sig", "café"),
        ("rot13", "utf-8", "café"),
    ],
)
def test_a_coding_line_is_honoured_unless_the_file_belies_it(read, declared, real, word):
    source = f"#!/usr/bin/python\r\n# -*- coding: {declared} -*-\r\nword = '{word}'\r\n".encode(real)
    assert run(read({"search.py": source}).files["search.py"])["word"] == word


@pytest.mark.parametrize(
    "files",
    [
        {"hw/final/search.py": CODE},
        {"hw.zip": zipped({"hw/search.py": CODE, "__MACOSX/hw/._search.py": "x", "hw/.DS_Store": "x"})},
        {"hw.ZIP": zipped({"hw\\search.py": CODE})},
        {"hw.zip": zipped({"/Users/me/search.py": CODE})},
        {"hw.zip": zipped({"search.py": CODE}, zipfile.ZIP_BZIP2)},
        {"hw.zip": zipped({"search.py": CODE}, zipfile.ZIP_LZMA)},
        {"hw.zip": tarred({"search.py": CODE})},
        {"hw.tar": tarred({"./search.py": CODE}, "w")},
        {"hw.tar.bz2": tarred({"search.py": CODE}, "w:bz2")},
        {"hw.tar (1).xz": tarred({"search.py": CODE}, "w:xz")},
        {"a.zip": zipped({"b.tgz": tarred({"c.zip": zipped({"search.py": CODE})})})},
        {"search.py": CODE, "hw.zip": zipped({"search.py": TEXT.replace("\n", "\r\n")})},
    ],
)
def test_packing_changes_nothing(read, files):
    submission = read(files)
    assert (submission.files, submission.flags) == ({"search.py": CODE}, ())


def test_a_repository_is_read_without_what_the_student_did_not_write(read):
    junk = [".git/search.py", ".tracemark/search.py", "searchlab/search.py", "__pycache__/search.pyc"]
    junk += ["myenv/pyvenv.cfg", "myenv/bin/search.py", "env/lib/site-packages/pip/search.py"]
    kept = {"search.py": CODE, "tools/__init__.py": b"", "tools/heap.py": b"H = 1\n", "maze.txt": b"#\r\n"}
    submission = read(dict.fromkeys(junk, OTHER_CODE) | kept | {"report.pdf": "%PDF"})
    assert submission.files == kept
    assert (submission.notes, submission.flags) == (("Not used in grading: report.pdf.",), ())


@pytest.mark.parametrize(("file", "own"), [("search.py", b"S = 1\n"), ("multiAgents.py", b"M = 1\n")])
def test_of_two_projects_the_helpers_beside_the_wanted_file_are_used(read, file, own):
    files = {"search/search.py": CODE, "search/util.py": "S = 1\n"}
    files |= {"multiagent/multiAgents.py": CODE, "multiagent/util.py": "M = 1\n"}
    submission = read(files, assignment_of(a_star=file))
    assert (submission.files, submission.flags) == ({file: CODE, "util.py": own}, ())


def test_two_wanted_files_with_different_helpers_of_one_name_are_flagged(read):
    files = {"a/search.py": CODE, "a/util.py": "A = 1\n", "b/games.py": "", "b/util.py": "B = 1\n"}
    submission = read(files, assignment_of(a_star="search.py", minimax="games.py"))
    assert submission.files == {"search.py": CODE, "games.py": b"", "util.py": b"A = 1\n"}
    assert "b/util.py was not used" in submission.flags[0]


def test_helpers_get_their_names_back_and_come_out_of_their_archives(read):
    submission = read({"search-1.py": CODE, "util-1.py": "U = 1\r\n", "more.zip": zipped({"heap.py": ""})})
    assert submission.files == {"search.py": CODE, "util.py": b"U = 1\n", "heap.py": b""}


def test_a_module_of_the_wanted_name_inside_a_package_can_still_be_imported(read):
    files = {"search.py": b"from mine.search import *\n", "mine/search.py": CODE}
    assert read(files).files == files


@pytest.mark.parametrize(
    ("winner", "loser"),
    [
        ("search.py", "search (1).py"),
        ("search.py", "old work/search.py"),
        ("search-1.py", "old work/search.py"),
        ("search.py", "search.py.txt"),
    ],
)
def test_the_likelier_of_two_files_wins_and_both_people_are_told(read, winner, loser):
    submission = read({winner: CODE, loser: OTHER_CODE})
    assert submission.files == {"search.py": CODE}
    assert submission.flags == submission.notes
    assert f"{winner} was graded, and not {loser}" in submission.flags[0]


@pytest.mark.parametrize(
    ("chosen", "other"), [("search (2).py", "search (1).py"), ("work/search.py", "backup/search.py")]
)
def test_a_tie_is_called_ambiguous(read, chosen, other):
    submission = read({chosen: CODE, other: OTHER_CODE})
    assert submission.files == {"search.py": CODE}
    assert submission.flags == submission.notes
    assert all(word in submission.flags[0] for word in ("ambiguous", chosen, other))


@pytest.mark.parametrize("work", ["search (1).py", "mine.py"])
def test_an_untouched_starter_does_not_hide_the_work_beside_it(read, tmp_path, work):
    written(tmp_path, {"starter/search.py": OTHER_CODE})
    assignment = SEARCH.model_copy(update={"source": tmp_path / "assignment.toml"})
    submission = read({"search.py": OTHER_CODE, work: CODE}, assignment)
    assert submission.files == {"search.py": CODE}
    assert "no work in search.py" in submission.flags[0]


def test_without_the_wanted_file_the_instructor_sees_what_came_instead(read):
    submission = read({"essay.docx": "x", "util.py": ""})
    assert (submission.files, submission.refusal) == ({}, "")
    assert "essay.docx and util.py" in submission.flags[0]


@pytest.mark.parametrize(
    ("cell", "python"),
    [
        ("!pip install x\n%matplotlib inline", "pass  # !pip install x\npass  # %matplotlib inline"),
        ("%ls it's\nx = (7\n% 4)\nlen?", "pass  # %ls it's\nx = (7\n% 4)\npass  # len?"),
        ("x = '''\n!a\n'''\n# why?\n!b", "x = '''\n!a\n'''\n# why?\npass  # !b"),
        ("if x:\n    found = !ls", "if x:\n    pass  # found = !ls"),
        ("!pip install \\\n  x", "pass  # !pip install \\\n#   x"),
        ("%time x = 1", "x = 1"),
        ("%%time\nx = 1", "\nx = 1"),
        ("%%bash\nls -l", ""),
    ],
)
def test_a_notebooks_magics_are_told_from_its_code(read, cell, python):
    submission = read({"Search (1).ipynb": notebook(cell, TEXT)})
    assert cells_of(submission.files["search.py"])[0][1].decode() == python + "\n"
    assert "code cells" in submission.notes[0]


def test_a_notebook_that_writes_the_file_gives_that_file(read):
    files = {"hw.ipynb": notebook(f"%%writefile search.py\n{TEXT}", "from search import *\ndef a_star(): 0")}
    assert read(files).files["search.py"].strip() == CODE.strip()


@pytest.mark.parametrize("content", ["{", "[]", '{"cells": [1]}', "[" * 100_000], ids=lambda text: text[:12])
def test_a_broken_notebook_is_refused(read, content):
    assert "not a notebook" in read({"search.ipynb": content}).refusal


@pytest.mark.parametrize(
    "name", ["answers.txt", "answers (1).txt", "Answers.txt.txt", "s001.txt", "answers.rtf"]
)
def test_answers_keep_their_bytes(read, name):
    content = "q1: é\r\n".encode("utf-16")
    assert read({name: content, "README.txt": "hello"}, WRITTEN).files == {"answers.txt": content}


@pytest.mark.parametrize(
    ("name", "content"), [("s7.py", b"x = 1\n"), ("s7.tar.gz", tarred({"search.py": "x = 1\n"}))]
)
def test_one_file_is_a_submission(tmp_path, name, content):
    submission = read_submission(written(tmp_path, {name: content}) / name, SEARCH)
    assert (submission.student, submission.files) == ("s7", {"search.py": b"x = 1\n"})


def test_a_missing_path_is_bad_input(tmp_path):
    with pytest.raises(InputError, match="nowhere"):
        read_submission(tmp_path / "nowhere", SEARCH)


@pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")
def test_links_and_pipes_on_disk_are_not_followed(tmp_path):
    elsewhere = written(tmp_path / "other", {"search.py": CODE})
    folder = written(tmp_path / "s001", {})
    (folder / "search.py").symlink_to(elsewhere / "search.py")
    (folder / "hw").symlink_to(elsewhere)
    os.mkfifo(folder / "util.py")
    submission = read_submission(folder, SEARCH)
    assert submission.files == {}
    assert "hw, search.py and util.py" in submission.flags[0]


def test_reading_one_submission_imports_nothing_heavy():
    code = "import sys, grader.course.intake.single\n"
    code += "print({'pandas', 'yaml', 'tarfile', 'jinja2'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
