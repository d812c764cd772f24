from pathlib import Path

import pytest

from grader.assignment.loading import load_assignment

NAMES = sorted(path.name for path in (Path(__file__).parents[2] / "assignments").iterdir())
SECRETS = {"games": 3}


@pytest.mark.parametrize("name", NAMES)
def test_the_audit_finds_no_gap(tracemark, name):
    ran = tracemark("audit", name, "--jobs", 1, "--secrets", SECRETS.get(name, 1))
    assert ran.returncode == 0, ran.stdout + ran.stderr


@pytest.mark.parametrize("name", NAMES)
def test_the_handout_names_every_function_to_write(name):
    assignment = load_assignment(name)
    handout = (assignment.folder / assignment.handout).read_text(encoding="utf-8")
    names = [task.file if assignment.is_written else task.function for task in assignment.tasks]
    assert [each for each in names if each not in handout] == []


def test_list_shows_them_all(tracemark):
    lines = tracemark("list").stdout.splitlines()
    assert [line.split()[0] for line in lines if not line.startswith(" ")] == NAMES
