"""The shipped mistakes and variants, dressed for each interface."""

from dataclasses import replace

import pytest

from grader.assignment.loading import load_assignment
from grader.grading.marker import Marker
from grader.grading.planning import make_plan
from grader.grading.samples import samples
from tests.grader.interfaces.disguises import ADAPTERS, disguised, settings

pytestmark = [pytest.mark.slow, pytest.mark.timeout(900)]

EMPTY = {"no-solution-mishandled.empty-list"}
ON_LEVEL_MAZES = EMPTY | {
    "broken-heap",
    "never-reopens",
    "steps-cost-one",
    "worse-path-overwrites",
    "wrong-frontier.ignores-costs",
}
NO_SUCH_MAZE = {"no-solution-mishandled", "start-is-goal-mishandled"}
ROOT_IS_MAX = {"assumes-max-root", "assumes-max-root.root-only"}
CANNOT_SHOW = {
    ("search", "aima"): EMPTY,
    ("search", "aima4"): EMPTY,
    ("search", "adapter"): EMPTY,
    ("search", "expanded"): EMPTY,
    ("search", "generated"): EMPTY,
    ("search", "path"): EMPTY | {"broken-heap", "ignores-heuristic", "wrong-frontier.queue-for-stack"},
    ("search", "grid"): ON_LEVEL_MAZES,
    ("search", "cs440"): ON_LEVEL_MAZES | NO_SUCH_MAZE,
    ("games", "aima"): ROOT_IS_MAX,
    ("games", "aima4"): ROOT_IS_MAX,
    ("games", "move"): set(),
    ("games", "adapter"): set(),
}
"""The mistakes whose answers are right, as far as an interface can see."""
SHOW_TOO_LITTLE_TO_NAME_ALL = {"expanded", "generated", "path", "grid", "cs440"}
SAME_ON_LEVEL_MAZES = {"step-cost-only": "ignores-path-cost"}


@pytest.mark.parametrize(("lender", "interface"), CANNOT_SHOW)
def test_variants_get_full_marks_and_mistakes_are_caught_and_never_misnamed(lender, interface, lab):
    shipped = load_assignment(lender)
    reference, *others, _ = samples(shipped, "a secret", shipped.reference[0])
    model = disguised(reference.submission.files, lender, interface)[f"{lender}.py"].decode()
    files = {"assignment.toml": settings(lender, interface), "adapter.py": ADAPTERS}
    plan = make_plan(load_assignment(lab({**files, f"reference/{lender}.py": model})), "a secret")
    wrong = {}
    with Marker(plan) as marker:
        for sample in others:
            name, ruled_out = sample.submission.student, CANNOT_SHOW[lender, interface]
            if name in ruled_out or sample.mistake in ruled_out & NO_SUCH_MAZE:
                continue
            work = replace(sample.submission, files=disguised(sample.submission.files, lender, interface))
            result = marker.mark(work, sample.affects or sample.tasks)
            passed = all(task.status == "passed" for task in result.tasks)
            names = {each for task in result.tasks for each in task.mistakes}
            due = {sample.mistake} - {""}
            if interface in SHOW_TOO_LITTLE_TO_NAME_ALL:
                is_named_well = names <= due | {SAME_ON_LEVEL_MAZES.get(sample.mistake)}
            else:
                is_named_well = names == due
            if passed != (sample.role == "variant") or not is_named_well:
                wrong[name] = passed, names
    assert wrong == {}
