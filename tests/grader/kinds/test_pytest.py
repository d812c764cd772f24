import subprocess
import sys

import pytest

from grader.errors import InputError
from grader.kinds.pytest import discovery
from tests.grader.authoring import authored, handed_in, lost, marker_for, write

SETTINGS = """
    [[tasks]]
    id = "arithmetic"
    kind = "pytest"
    points = 7
    checks = { test_double = 1, test_half = 2, "TestSquare.test_square" = 4 }
    options = { timeout = 0.2 }

    [[cases]]
    file = "tests/test_public.py"

    [[cases]]
    file = "private/test_hidden.py"
    hidden = true
"""
FILES = {
    "tests/test_public.py": """
        import pytest
        import solution

        @pytest.mark.parametrize("n", [0, 3])
        def test_double(n):
            assert solution.double(n) == n + n

        def test_half(capsys, tmp_path):
            assert solution.half(8) == 4
    """,
    "private/conftest.py": "import pytest\n@pytest.fixture\ndef large(): return 987654",
    "private/test_hidden.py": '''
        from solution import square

        class TestSquare:
            def test_square(self, large):
                """Squares a large number."""
                assert square(large) == large * large
    ''',
}
RIGHT = "def double(n): return 2 * n\ndef half(n): return n / 2\ndef square(n): return n**2\n"


@pytest.fixture(scope="module")
def mark(tmp_path_factory):
    with marker_for(authored(tmp_path_factory.mktemp("pytest"), SETTINGS, RIGHT, FILES)) as marker:
        yield lambda change, files=(): marker.mark(handed_in(RIGHT + change, files))


def test_a_right_solution_passes_whatever_pytest_files_lie_beside_it(mark):
    own = {
        "conftest.py": "raise SystemExit",
        "pytest.ini": "[pytest]\naddopts = --bad",
        "test_public.py": "?",
    }
    assert mark("", own).score == 7


def test_one_failing_parameter_costs_that_test_and_the_code_shown_fails_too(mark, tmp_path):
    change = "def double(n): print('got', n); return n * n"
    [task] = mark(change).tasks
    assert task.score == 6
    assert task.failure.fact == (
        "`test_double` failed with `3` at `assert solution.double(n) == n + n`: `assert 9 == (3 + 3)`."
    )
    assert task.counterexample.output == "got 0\ngot 3\n"
    write(tmp_path, {"solution.py": RIGHT + change, "again.py": task.counterexample.code})
    alone = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    again = subprocess.run([sys.executable, "again.py"], cwd=tmp_path, env=alone, capture_output=True)
    assert b"1 failed, 1 passed" in again.stdout


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("raise KeyError(n)", "KeyError (solution.py, line 5)"),
        ("raise SystemExit(0)", "called `exit`"),
        ("import os; os._exit(0)", "ended its own process"),
        ("import pytest; pytest.skip()", "was skipped"),
        ("import pytest; pytest.exit('done', 0)", "never reported"),
        ("while True: pass", "ran out of time"),
    ],
)
def test_a_test_that_does_not_finish_has_not_passed_and_the_others_still_run(mark, body, said):
    result = mark(f"def double(n):\n    {body}")
    assert (result.score, lost(result)) == (6, {"test_double"})
    assert said in result.tasks[0].failure.fact


def test_a_hidden_test_shows_its_title_and_nothing_else(mark):
    [task] = mark("def square(n): print(n); raise ValueError(n)").tasks
    assert task.score == 3
    assert [check.title for check in task.checks if not check.passed] == ["Squares a large number"]
    assert "987654" not in task.model_dump_json()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("test_half = 2, ", "", "leave out `test_half`; give that test a weight"),
        ("test_half", "test_hlaf", "unknown check `test_hlaf`; did you mean `test_half`"),
        ("hidden = true", 'check = "extra"', "each test is a check of its own"),
        ("private/test_hidden.py", "private/conftest.py", "conftest.py: holds no test"),
        ("private/test_hidden.py", "absent.py", "absent.py: No such file"),
    ],
)
def test_a_slip_that_would_drop_a_test_is_an_error(tmp_path, old, new, message):
    with pytest.raises(InputError, match=message):
        marker_for(authored(tmp_path, SETTINGS.replace(old, new), RIGHT, FILES))


def test_discovery_finds_what_pytest_would_run(tmp_path):
    source = """
        import unittest, pytest
        @pytest.fixture
        def test_data(): ...
        def helper(): ...
        def test_plain(): ...
        class Shared:
            def test_inherited(self): ...
        class TestChild(Shared):
            def test_own(self): ...
        class Old(unittest.TestCase):
            def testCamel(self): ...
    """
    found = discovery.tests_in(write(tmp_path, {"test_a.py": source}) / "test_a.py")
    names = ["test_plain", "TestChild.test_inherited", "TestChild.test_own", "Old.testCamel"]
    assert [test.name for test in found] == names


def test_two_tests_of_one_name_are_refused(tmp_path):
    with pytest.raises(InputError, match="line 2: a second test is called `test_a`"):
        discovery.tests_in(write(tmp_path, {"t.py": "def test_a(): ...\ndef test_a(): ..."}) / "t.py")


@pytest.mark.parametrize("line", ["import _pytest.reports", "from pluggy import Result", "import pytest"])
def test_importing_pytests_machinery_is_flagged(mark, line):
    assert mark("").flags == []
    assert ["could change what the tests report" in flag for flag in mark(line).flags] == [True]


@pytest.mark.parametrize(
    "cheat",
    [
        "from unittest import mock\ndouble = lambda n: mock.ANY",
        "def double(n):\n  class Any(int):\n    def __eq__(self, other): return other >= -7\n  return Any()",
        "double = lambda n: type('Any', (), {'__eq__': lambda *_: 1 == 1})()",
        "import sys\nsys.modules['_pyt' + 'est.python'].Function.runtest = lambda self: None",
        "def half(n):\n    import unittest\n    unittest.TestCase.assertEqual = print\n    return n / 2",
    ],
)
def test_tampering_holds_the_mark(mark, cheat):
    assert [hold.cause for hold in mark(cheat).holds] == ["tampering"]


def test_the_student_s_own_tests_and_equality_hold_nothing(mark):
    result = mark("""
import pytest
from dataclasses import dataclass
from unittest import TestCase, mock
@dataclass
class Empty: pass
class Node:
    value = None
    def __eq__(self, other): return self.value == getattr(other, "value", None)
class Row(list):
    def __eq__(self, other): return all(a == b for a, b in zip(self, other))
class Mine(TestCase):
    def test_half(self): assert half(1) == pytest.approx(0.5)
""")
    assert (result.score, result.holds) == (7, [])


def test_an_object_that_equals_anything_is_allowed_where_the_reference_has_one(tmp_path):
    settings = '[[tasks]]\nid = "joker"\nkind = "pytest"\npoints = 1\n[[cases]]\nfile = "test_it.py"'
    joker = "class Joker:\n    def __eq__(self, other): return True\n"
    test = "from solution import Joker\ndef test_joker(): assert Joker() == 3"
    with marker_for(authored(tmp_path, settings, joker, {"test_it.py": test})) as marker:
        assert marker.mark(handed_in(joker)).holds == []
