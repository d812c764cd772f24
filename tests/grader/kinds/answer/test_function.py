import math

import pytest

from grader.errors import InputError
from grader.kinds.answer.values import same
from tests.grader.authoring import authored, handed_in, marker_for

SETTINGS = """
    [[tasks]]
    id = "divisors"
    kind = "function"
    points = 6
    options = { ordered = false, rule = "A divisor leaves no remainder." }

    [[tasks]]
    id = "mean"
    kind = "function"
    points = 4

    [[cases]]
    tasks = ["divisors"]
    arguments = [6]

    [[cases]]
    name = "squares"
    tasks = ["divisors"]
    arguments = [7921]
    hidden = true

    [[cases]]
    tasks = ["mean"]
    arguments = "[0.1, 0.2, 0.3]"

    [[cases]]
    tasks = ["mean"]
    arguments = "[1, 2]"
"""
RIGHT = """
def divisors(n): return [d for d in range(1, n + 1) if n % d == 0]
def mean(values): return sum(values) / len(values)
"""


@pytest.fixture(scope="module")
def mark(tmp_path_factory):
    with marker_for(authored(tmp_path_factory.mktemp("function"), SETTINGS, RIGHT)) as marker:
        yield lambda change: marker.mark(handed_in(RIGHT + change))


@pytest.mark.parametrize(
    "change",
    [
        "def divisors(n): return {d for d in range(n, 0, -1) if not n % d}",
        "def divisors(n): return (d for d in range(n, 0, -1) if not n % d)",
        "def mean(values): return sum(reversed(values)) / len(values)",
        "def mean(values): n = len(values); return sum(values.pop() for _ in range(n)) / n",
        "from fractions import Fraction\ndef mean(values): return sum(map(Fraction, values)) / len(values)",
    ],
)
def test_any_right_way_gets_full_marks(mark, change):
    assert mark(change).score == 10


def test_a_wrong_result_is_shown_beside_the_right_one_and_costs_only_its_task(mark):
    result = mark("def divisors(n): return [d for d in range(1, n) if n % d == 0]")
    failure = result.tasks[0].failure
    assert result.score == 4
    assert failure.fact.startswith("`divisors(6)` returned `[1, 2, 3]`; a right result is `[1, 2, 3, 6]`.")
    assert failure.rule == "A divisor leaves no remainder."


def test_a_hidden_case_costs_the_marks_and_stays_hidden(mark):
    twice_the_root = "[e for d in range(1, int(n**0.5) + 1) if n % d == 0 for e in (d, n // d)]"
    result = mark(f"def divisors(n): print(n); return {twice_the_root}")
    assert result.score == 4
    assert "squares" in result.tasks[0].failure.fact
    assert "7921" not in result.tasks[0].model_dump_json(exclude={"signature"})


def test_an_object_that_claims_to_equal_everything_is_wrong(mark):
    assert mark("class A:\n def __eq__(self, _): return True\ndef mean(values): return A()").score == 6


@pytest.mark.parametrize(
    ("answer", "expected", "agrees"),
    [
        ((1, [2]), [1, (2,)], True),
        (2, 2.0, True),
        (0.1 + 0.2, 0.3, True),
        (math.nan, math.nan, True),
        (10**20 + 1, 10**20, False),
        (10**400, 1.0, False),
        ("12", [1, 2], False),
        ([2, 1], [1, 2], False),
        ({"a": 1}, {"a": 1, "b": 2}, False),
        (None, 0, False),
    ],
)
def test_results_are_compared_as_a_teacher_would(answer, expected, agrees):
    assert same(answer, expected, 1e-9) is agrees


def test_arguments_must_be_literals(tmp_path):
    with pytest.raises(InputError, match=r"line \d+: `arguments` must be Python literals"):
        marker_for(authored(tmp_path, SETTINGS.replace("[1, 2]", "range(3)"), RIGHT))
