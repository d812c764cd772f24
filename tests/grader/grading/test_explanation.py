"""The recognisers were written against reference/mistakes. These solutions are structured differently."""

from pathlib import Path

import pytest

SOLUTIONS = Path(__file__).parents[2] / "data/solutions"
LARGEST = {"search": 8, "games": 15}


def solutions(group):
    paths = [path for name in LARGEST for path in sorted(SOLUTIONS.glob(f"{name}/{group}/*.py"))]
    return [pytest.param(path.parts[-3], path, id=path.stem) for path in paths]


def failing(result):
    tasks = [task for task in result.tasks if task.status != "passed"]
    assert tasks
    return tasks


@pytest.mark.parametrize(("name", "path"), solutions("second"))
@pytest.mark.slow
def test_a_mistake_is_named_however_it_is_written_and_gets_a_small_case(mark_reference, name, path):
    for task in failing(mark_reference(name, path.read_text(encoding="utf-8"))):
        assert task.mistakes == [path.name.partition(".")[0]]
        assert task.counterexample.size <= LARGEST[name]
        assert task.advice[0].hint


@pytest.mark.parametrize(("name", "path"), solutions("double"))
@pytest.mark.slow
def test_two_mistakes_are_both_named(mark_reference, name, path):
    tasks = failing(mark_reference(name, path.read_text(encoding="utf-8")))
    assert {mistake for task in tasks for mistake in task.mistakes} == set(path.stem.split("+"))


@pytest.mark.slow
@pytest.mark.parametrize(("name", "path"), solutions("unknown"))
def test_an_unknown_bug_gets_a_counterexample_and_no_name(mark_reference, name, path):
    for task in failing(mark_reference(name, path.read_text(encoding="utf-8"))):
        assert task.mistakes == []
        assert task.counterexample


def test_students_who_fail_in_one_way_share_a_signature(mark_reference):
    sources = [
        (SOLUTIONS / f"games/unknown/returns-{each}-move.py").read_text() for each in ("first", "worst")
    ]
    first, other = (failing(mark_reference("games", source))[0].signature for source in sources)
    assert first == failing(mark_reference("games", sources[0] + "\nprint('hello')"))[0].signature != other


@pytest.mark.parametrize(
    ("name", "source", "largest"),
    [
        (
            "foundations",
            "right = dijkstra\ndef dijkstra(graph, source):\n"
            "    return right(graph, source) if len(graph) < 3 else {}",
            9,
        ),
        (
            "constraints",
            "right = solve_sudoku\ndef solve_sudoku(puzzle):\n"
            "    return None if sum(row.count(0) for row in puzzle.grid) > 11 else right(puzzle)",
            12,
        ),
    ],
    ids=["function", "solve"],
)
@pytest.mark.slow
def test_a_case_of_plain_arguments_or_a_puzzle_is_shrunk(mark_reference, name, source, largest):
    [task] = failing(mark_reference(name, source))
    assert task.counterexample.size <= largest
