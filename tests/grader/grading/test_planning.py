import shutil
from pathlib import Path

import pytest

from grader.assignment.loading import load_assignment
from grader.grading.planning import make_plan

STALE_KEY = Path(__file__).parents[2] / "data/cases/authors/stale-key"
READS_FILES = """
from pathlib import Path
def numbers(rng):
    for path in sorted(Path(__file__).parent.glob("data/*")):
        yield (int(path.read_text()),)
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TRACEMARK_HOME", str(tmp_path / "home"))
    return shutil.copytree(STALE_KEY, tmp_path / "lab")


def planned(folder):
    plan = make_plan(load_assignment(folder), "a secret")
    return plan.digest, len(plan.key.tasks["double"].hidden)


def test_editing_a_generators_package_makes_a_new_key(folder):
    before, _ = planned(folder)
    (folder / "helpers/values.py").write_text("VALUES = [1, -2, 3]")
    after, cases = planned(folder)
    assert after != before and cases == 3


def test_editing_or_adding_a_data_file_makes_a_new_key_and_other_files_do_not(folder):
    (folder / "gen.py").write_text(READS_FILES)
    (folder / "data").mkdir()
    seen = []
    for name, text in [("data/a", "1"), ("data/a", "2"), ("data/b", "3"), ("notes.txt", "4")]:
        (folder / name).write_text(text)
        seen.append(planned(folder))
    assert len(set(seen[:3])) == 3 and seen[3] == seen[2]


def test_a_copy_of_an_assignment_with_other_data_has_its_own_key(folder, tmp_path):
    planned(folder)
    copy = shutil.copytree(folder, tmp_path / "copy")
    (copy / "helpers/values.py").write_text("VALUES = [5]")
    assert planned(copy)[1] == 1


def test_a_damaged_key_that_still_unpickles_is_made_again(folder, tmp_path):
    before = planned(folder)
    [cached] = (tmp_path / "home").rglob("key-*.pickle")
    assert b"double" in cached.read_bytes()
    cached.write_bytes(cached.read_bytes().replace(b"double", b"doubld"))
    assert planned(folder) == before
