import pytest

from grader.assignment.settings import Assignment, Task
from grader.grading.affected_tasks import affected_tasks

ASSIGNMENT = Assignment(
    name="abc", tasks=[Task(id=name, function=name, kind="function", points=1) for name in "abc"]
)
REFERENCE = b"""
import math
from math import floor
LIMIT = 3
def a(): return inner()
def b(): return floor(LIMIT)
def c(): return a() + math.pi
def inner(): return 1
"""


@pytest.mark.parametrize(
    ("source", "tasks"),
    [
        ("import math\ndef b(): return 0", "b"),
        ("def inner(): return 2", "ac"),
        ("LIMIT = 4", "b"),
        ("from math import ceil as floor", "b"),
        ("import cmath as math", "c"),
    ],
)
def test_a_mistake_affects_the_tasks_that_use_what_it_redefines(source, tasks):
    assert affected_tasks(ASSIGNMENT, {"abc.py": REFERENCE}, source) == tuple(tasks)


@pytest.mark.parametrize(
    "doubt", ["math.pi = 3", "from cmath import *", "x = globals().update(a=b)", "if b: a = b", "def ("]
)
def test_a_mistake_that_does_more_than_define_names_may_affect_any_task(doubt):
    assert affected_tasks(ASSIGNMENT, {"abc.py": REFERENCE}, f"def b(): return 0\n{doubt}") == tuple("abc")
