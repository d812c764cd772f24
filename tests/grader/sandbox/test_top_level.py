"""A top-level statement that fails is passed over, and the definitions around it count."""

import json

import pytest

from grader.sandbox import supervision
from grader.sandbox.inside.cells import joined
from grader.sandbox.inside.top_level import PATIENCE

AROUND = "import os, queue, time\ndef g(): return 1\n{}\ndef f(): return g() + 1"


def passed_over(run):
    return [(each.place, each.stop.reason) for each in run.passed_over]


@pytest.fixture
def hasty(new_runner):
    return new_runner(import_seconds=0.2)


@pytest.mark.parametrize(
    ("statement", "reason"),
    [
        ("1 / 0", "exception"),
        ("exit()", "exit"),
        ("input()", "input"),
        ("os._exit(3)", "died"),
        ("raise KeyboardInterrupt", "exception"),
        ("time.sleep(1e6)", "stalled"),
        ("queue.Queue().get()", "stalled"),
        ("sum(range(10**12))", "timeout"),
        ("while True:\n  try: input()\n  except: pass", "timeout"),
    ],
)
def test_the_definitions_before_and_after_it_count(hasty, monkeypatch, statement, reason):
    monkeypatch.setattr(supervision, "BLOCKED_SECONDS", 0.2)
    runs = hasty.functions(AROUND.format(statement), "f g")
    assert [hasty.values(run) for run in runs] == [[2], [1]]
    assert [passed_over(run) for run in runs] == [[("line 3", reason)]] * 2


def test_only_a_few_of_many_endless_statements_are_tried_and_what_definitions_need_still_runs(hasty):
    source = (
        "while True: pass\n" * 40 + "n = int('3')\nT = {}\nfor i in range(n): T[i] = i\ndef f(): return T[2]"
    )
    run = hasty.once(source)
    assert hasty.values(run) == [2]
    assert [reason for _, reason in passed_over(run)] == ["timeout"] * PATIENCE + ["skipped"] * (
        40 - PATIENCE
    )


@pytest.mark.parametrize(
    "source", ["from helper import g\nf = g", "def f():\n  import helper\n  return helper.g()"]
)
def test_an_overrun_in_a_helper_is_the_helpers_and_not_the_imports(hasty, source):
    run = hasty.once(source, files={"helper.py": "while True: pass\ndef g(): return 1"})
    assert (hasty.values(run), [each.file for each in run.passed_over]) == ([1], ["helper.py"])


def test_an_overrun_beside_hidden_cases_is_not_carried_into_a_run_that_is_shown(hasty):
    hasty.once("import os\nos._exit(3)\ndef f(): pass")
    assert (len(hasty._overruns[False]), hasty._overruns[True]) == (1, {})


def test_a_file_keeps_its_docstring_and_its_future_imports(runner):
    source = "'doc'\nfrom __future__ import annotations\n'remark'\ndef f(x: Later = 0): return __doc__"
    assert runner.value(source) == "doc"


def test_an_import_that_only_annotations_use_may_fail(runner):
    source = (
        "import absent\nclass C:\n  def g(self, x: absent.T): return 1\ndef f() -> absent.T: return C().g(0)"
    )
    assert runner.value(source) == 1


def test_a_circle_of_imports_is_entered_where_it_works(runner):
    source = "import agents\nclass Base: size = 3\ndef f(): return agents.Agent.size"
    run = runner.once(source, files={"agents.py": "import work\nclass Agent(work.Base): pass"})
    assert (runner.values(run), run.passed_over) == ([3], ())


def test_a_circle_that_works_nowhere_loses_only_the_failing_import(runner):
    run = runner.once("from agents import f", files={"agents.py": "from work import typo\ndef f(): return 1"})
    assert (runner.values(run), [each.file for each in run.passed_over]) == ([1], ["agents.py"])


def test_a_notebooks_broken_cell_is_passed_over_and_its_places_are_cells(runner):
    cells = ["x = 1", "def g(:\n  pass", "await x", "def f():\n  display(x)\n  x()"]
    broken, raising = runner.functions(joined(cells), "g f", capture=True)
    assert (broken.load_stop.reason, broken.load_stop.cell) == ("syntax", "code cell 2, line 1")
    assert json.loads(raising.lines[0])["stop"]["cell"] == "code cell 4, line 3"
    assert raising.outputs == ["1\n"]


def test_a_call_that_fills_a_global_still_runs_after_many_overruns(runner):
    source = (
        "import os\nT = {}\ndef fill(): T[0] = 1\n"
        + "print(os._exit(1))\n" * 9
        + "fill()\ndef f(): return T[0]"
    )
    assert runner.value(source) == 1
