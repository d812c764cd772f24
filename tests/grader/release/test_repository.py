import ast
import io
import os
import pickletools
import shutil
import subprocess
import zipfile

import pytest
import yaml

from grader.assignment.loading import load_assignment
from grader.assignment.shipped import ROOT
from grader.errors import AssignmentError, InputError
from grader.grading.samples import samples
from grader.release.release import release
from grader.release.repository import JUDGE, repository
from grader.release.services import classroom50_files
from grader.release.student.stored import stored_plan
from tests.grader.authoring import authored

TWO_TASKS = """
    tasks = [
        { id = "double", kind = "function", points = 1 },
        { id = "half", kind = "function", points = 2 },
    ]
    cases = [{ tasks = ["double"], arguments = [4] }, { arguments = [424242], hidden = true }]
"""
RIGHT = "def double(n): return 2 * n\ndef half(n): return n / 2"


def opened(files):
    """The files of a release, with those inside the judge's archive."""
    if JUDGE not in files:
        return files
    others = {name: content for name, content in files.items() if name != JUDGE}
    with zipfile.ZipFile(io.BytesIO(files[JUDGE])) as archive:
        return others | {f"{JUDGE}/{name}": archive.read(name) for name in archive.namelist()}


@pytest.fixture(scope="module")
def search():
    return opened(repository(load_assignment("search")))


def functions(source):
    return {ast.dump(node) for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef)}


def test_no_function_of_a_solution_or_a_mistake_is_released(search):
    released = {each for name, source in search.items() if name.endswith(".py") for each in functions(source)}
    private = [each for each in samples(load_assignment("search"), "test-secret") if each.role != "starter"]
    sources = {source for each in private for source in each.submission.files.values()}
    assert len(sources) > 40
    assert not released & {each for source in sources for each in functions(source)}
    assert not [name for name, content in search.items() if b"def a_star" in content and name != "search.py"]


@pytest.mark.parametrize("make", [repository, classroom50_files])
def test_nothing_hidden_or_of_this_machine_is_released(lab, make):
    everything = b"".join(opened(make(lab)).values())
    assert b"test_length" in everything
    private = ["test-secret", "test_queues_are_separate", "Two queues share", "[3, 1, 4, 1", "random routes"]
    private += ["_items.popleft", "sideways", "generators.py", str(lab.folder), str(ROOT) + os.sep]
    assert [text for text in private if text.encode() in everything] == []


def test_the_key_has_public_cases_only_and_needs_no_path_class(search, tmp_path):
    for name in ("assignment.json", "key.pickle"):
        (tmp_path / name).write_bytes(search[f"{JUDGE}/{name}"])
    tasks = stored_plan(tmp_path).key.tasks.values()
    assert all(task.public and not task.hidden and not task.spares for task in tasks)
    assert "pathlib" not in {str(word) for _, word, _ in pickletools.genops(search[f"{JUDGE}/key.pickle"])}
    (tmp_path / "key.pickle").write_bytes(b"")
    with pytest.raises(InputError, match="Restore its files"):
        stored_plan(tmp_path)


def test_the_readme_has_the_handout_the_points_and_the_conventions_in_force(lab):
    fifo = lab.model_copy(update={"conventions": lab.conventions.model_copy(update={"ties": "fifo"})})
    readme = repository(lab)["README.md"].decode()
    title, text = (lab.folder / "handout.md").read_text(encoding="utf-8").split("\n", 1)
    assert readme.startswith(f"{title}\n\n**Write your code in `solution.py`.**")
    assert text in readme
    assert "| 30 | Items leave in the order in which they came (12)<br>" in readme
    assert "Checked on hidden cases only (12)" in readme
    assert "Ties may be broken in any way." in readme
    assert "Ties may be broken in any way." not in repository(fifo)["README.md"].decode()


def test_a_task_with_only_hidden_cases_is_listed_but_has_no_test(tmp_path):
    files = {"handout.md": "![a plot](plots/a%20b.svg) ![](../outside.svg)", "plots/a b.svg": "<svg/>"}
    (tmp_path / "outside.svg").write_text("")
    said = release(
        authored(tmp_path / "own", TWO_TASKS, RIGHT, files), tmp_path / "out", "students", False, None
    )
    assert "nothing in it tests `half`" in said
    assert [path.name for path in tmp_path.glob("out/tests/test_*")] == ["test_double.py"]
    assert "| `half` | `solution.py` | 2 |" in (tmp_path / "out/README.md").read_text(encoding="utf-8")
    assert [path.name for path in tmp_path.glob("out/**/*.svg")] == ["a b.svg"]


@pytest.mark.parametrize(
    ("setting", "what"),
    [
        ('starter = "reference"', "solution.py, which is a solution"),
        ('support = ["tests"]', "tests/test_hidden.py, which is a hidden case"),
        ('support = ["assignment.toml"]', "assignment.toml, which is the list of cases"),
    ],
)
def test_a_slip_that_would_publish_something_private_is_refused(lab, tmp_path, setting, what):
    settings = shutil.copytree(lab.folder, tmp_path / "lab") / "assignment.toml"
    settings.write_text(f"{setting}\n{settings.read_text()}")
    with pytest.raises(AssignmentError, match=f"students would receive {what}"):
        repository(load_assignment(settings))


def test_a_release_beside_the_solutions_or_of_a_worksheet_says_what_to_do(lab, tmp_path):
    with pytest.raises(InputError, match="holds the assignment itself"):
        release(lab, lab.folder.parent, "students", True, None)
    with pytest.raises(InputError, match="tracemark worksheet"):
        release(load_assignment("pruning"), tmp_path, "students", False, None)


def test_gitlab_runs_pytest_and_keeps_its_reports_when_it_fails(search):
    [job] = yaml.safe_load(search[".gitlab-ci.yml"]).values()
    assert job["script"][-1] == f"pytest --junitxml={job['artifacts']['reports']['junit']}"
    assert (job["artifacts"]["when"], job["artifacts"]["paths"]) == ("always", ["report.html"])


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not on PATH")
def test_actionlint_accepts_every_workflow(search, lab, tmp_path):
    (tmp_path / "tests.yml").write_bytes(search[".github/workflows/tests.yml"])
    workflows = [tmp_path / "tests.yml", lab.folder / ".github/workflows/audit.yml"]
    workflows.append(ROOT / ".github/workflows/tests.yml")
    ran = subprocess.run(["actionlint", *workflows], capture_output=True, text=True)
    assert (ran.returncode, ran.stdout) == (0, "")


@pytest.mark.parametrize("part", ["starter", "reference", "variants/handout"])
def test_a_release_never_lands_in_the_assignments_own_code(lab, part):
    with pytest.raises(InputError, match="would write into the assignment's own"):
        release(lab, lab.folder / part, "students", True, None)


def test_the_readme_counts_what_is_marked_by_hand_and_asks_for_its_files(tmp_path):
    essay = '{ id = "essay", kind = "manual", points = 7, files = ["essay.pdf"] },'
    settings = TWO_TASKS.replace("points = 2 },", "points = 2 }, " + essay)
    assignment = authored(tmp_path / "own", settings, RIGHT, {"handout.md": "Do it."})
    release(assignment, tmp_path / "out", "students", False, None)
    readme = (tmp_path / "out/README.md").read_text(encoding="utf-8")
    assert "| 7 | Marked by hand |\n| Total | | 10 | |" in readme
    assert "Hand in `solution.py`, `essay.pdf`," in readme
    assert "Write your code in `solution.py`.**" in readme


def test_an_assignment_that_is_all_marked_by_hand_is_not_called_a_worksheet(tmp_path):
    (tmp_path / "essay.toml").write_text(
        'name = "e"\ntasks = [{ id = "essay", kind = "manual", points = 7 }]'
    )
    with pytest.raises(InputError, match="marked by hand"):
        release(load_assignment(tmp_path / "essay.toml"), tmp_path / "out", "students", False, None)
