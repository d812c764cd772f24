"""What is a note and what is a check, and what the reports say. The audit covers the mistakes' names."""

import shutil
import subprocess
import sys

import pytest

from grader.assignment.shipped import ROOT
from grader.submission import Submission

TURNED_ON = {
    "no-path = 0": "no-path = 5",
    "reopening = 0": "reopening = 5",
    "huge-values = 0": "huge-values = 5",
    'repeats = "note"': 'repeats = "fail"',
}


@pytest.fixture(scope="module")
def strict(course, tmp_path_factory):
    folder = tmp_path_factory.mktemp("strict")
    for name in ("cs188-search", "cs188-multiagent"):
        settings = shutil.copytree(ROOT / "assignments" / name, folder / name) / "assignment.toml"
        text = settings.read_text(encoding="utf-8")
        for old, new in TURNED_ON.items():
            text = text.replace(old, new)
        settings.write_text(text, encoding="utf-8")
    return lambda name: course(folder / name)


def edited(course, sample, old, new):
    assert old in course.source(sample)
    return Submission("s001", {course.assignment.file: course.source(sample).replace(old, new).encode()})


@pytest.mark.parametrize(
    ("name", "mistake", "task"),
    [
        ("cs188-search", "never-reopens", "aStarSearch"),
        ("cs188-search", "no-solution-mishandled", "breadthFirstSearch"),
        ("cs188-multiagent", "finite-infinity", "AlphaBetaAgent"),
    ],
)
@pytest.mark.slow
def test_what_the_course_leaves_open_is_a_note_until_it_is_turned_on(course, strict, name, mistake, task):
    submission = course(name).samples[mistake]
    noted, marked = course(name).tasks(submission)[task], strict(name).tasks(submission)[task]
    assert (noted.status, noted.mistakes, len(noted.notes)) == ("passed", [], 1)
    assert (marked.status, marked.mistakes) == ("partial", [mistake])


@pytest.mark.slow
def test_reading_each_leaf_twice_is_a_note_until_repeats_fail(course, strict):
    name, read = "cs188-multiagent", "return agent.evaluationFunction(state), None"
    submission = edited(course(name), "reference", read, f"agent.evaluationFunction(state); {read}")
    noted, marked = (each(name).tasks(submission)["MinimaxAgent"] for each in (course, strict))
    assert (noted.status, len(noted.notes)) == ("passed", 1)
    assert (marked.score > 0, marked.failure.code) == (True, "repeat")


@pytest.mark.slow
def test_looking_up_the_actions_afterwards_is_a_repeat_only_where_repeats_fail(strict):
    search = strict("cs188-search")
    assert search.tasks(search.samples["states-then-actions"])["uniformCostSearch"].status == "partial"


def test_a_mistake_that_costs_nothing_is_not_named_beside_one_that_does(course):
    search = course("cs188-search")
    submission = edited(search, "never-reopens", "cost + heuristic(", "cost + 1.2 * heuristic(")
    assert search.tasks(submission)["aStarSearch"].mistakes == ["inflated-heuristic"]


def test_an_empty_list_is_not_called_none(course):
    search = course("cs188-search")
    failure = search.tasks(edited(search, "reference", "list(actions)", "[]"))["depthFirstSearch"].failure
    assert failure.fact.startswith("You returned [], but there is a path")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("sum(values) / len(values)", "(1 + sum(values)) / len(values)"),
        ("sum(values) / len(values)", "round(sum(values) / len(values))"),
        ("sum(values) / len(values)", "sum(set(values)) / len(set(values))"),
        ("sum(values) / len(values)", "(min(values) + max(values)) / 2"),
        ("return ghost(values), None", "return ghost(values) if index == 1 else min(values), None"),
        ("actions = state.getLegalActions(index)", "actions = state.getLegalActions()"),
        ("state.isWin() or state.isLose()", "state.isWin()"),
    ],
)
def test_a_wrong_value_shows_though_an_agent_returns_only_its_action(course, old, new):
    agents = course("cs188-multiagent")
    task = agents.tasks(edited(agents, "reference", old, new))["ExpectimaxAgent"]
    assert not next(check for check in task.checks if check.id == "move").passed


@pytest.mark.parametrize(
    ("name", "mistake", "task", "wrong", "right"),
    [
        ("cs188-search", "goal-test-on-generation", "aStarSearch", "['S->G']", "['S->A', 'A->G']"),
        ("cs188-multiagent", "minimises-chance", "ExpectimaxAgent", "South", "North"),
    ],
)
def test_a_counterexample_runs_without_tracemark(course, tmp_path, name, mistake, task, wrong, right):
    opened = course(name)
    code = opened.tasks(opened.samples[mistake])[task].counterexample.code
    shutil.copytree(ROOT / "student_template/cs188", tmp_path, dirs_exist_ok=True)
    shutil.copytree(ROOT / "student_template/searchlab", tmp_path / "searchlab")  # the stand-ins need it
    answers = []
    for sample in (mistake, "reference"):
        (tmp_path / opened.assignment.file).write_text(opened.source(sample), encoding="utf-8")
        printed = subprocess.check_output([sys.executable, "-BS", "-c", code], cwd=tmp_path, text=True)
        answers.append(printed.splitlines()[-1])
    assert answers == [wrong, right]


def test_the_courses_own_infinity_costs_nothing(mark_reference):
    source = """
def uniformCostSearch(problem, right=uniformCostSearch):
    successors = problem.getSuccessors
    problem.getSuccessors = lambda state: [step for step in successors(state) if step[2] < 999999]
    return right(problem)
"""
    assert mark_reference("cs188-search", source).score == 100
