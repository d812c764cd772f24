import pytest

from grader.assignment.loading import load_assignment
from grader.errors import AssignmentError
from grader.grading.planning import make_plan
from grader.grading.reference_runs import build_key


@pytest.mark.parametrize(
    ("name", "change", "reference"),
    [
        ("search", ('ties = "any"', 'ties = "fifo"'), "search.py"),
        ("search", ('ties = "any"', 'ties = "alphabetical"'), "alphabetical.py"),
        ("search", ('repeats = "note"', 'repeats = "fail"'), "search.py"),
        ("search", ('marking = "either"', 'marking = "on-expansion"'), "search.py"),
        ("games", ('cut = "on-equality"', 'cut = "strict"'), "strict.py"),
        ("games", ('direction = "as-given"', 'direction = "reversed"'), "reversed.py"),
    ],
)
@pytest.mark.slow
def test_each_convention_has_a_reference_that_follows_it(edited, name, change, reference):
    key = build_key(load_assignment(edited(name, change)), "test-secret", explains=False)
    assert key.reference.endswith(f"/{reference}")


def test_a_reference_that_fails_its_own_case_is_the_assignments_fault(edited):
    folder = edited("games", ("reference = [", 'reference = "games.py"\nsupport = ['))
    (folder / "games.py").write_text("def minimax(game, state): return 0, None\nalpha_beta = minimax")
    (folder / "assignment.toml").write_text(
        (folder / "assignment.toml").read_text().replace('"shipped:reference/games/games.py",', "")
    )
    with pytest.raises(AssignmentError, match="the assignment is at fault: its reference"):
        make_plan(load_assignment(folder), "test-secret")
