import math
import runpy
from types import SimpleNamespace

from grader.assignment.shipped import ROOT

util = SimpleNamespace(**runpy.run_path(str(ROOT / "student_template/cs188/util.py")))


def drained(container):
    return "".join(container.pop() for _ in iter(container.isEmpty, True))


def test_the_item_that_comes_out_next_is_last_in_list():
    stack, queue = util.Stack(), util.Queue()
    for item in "abc":
        stack.push(item)
        queue.push(item)
    assert (stack.list, queue.list) == (["a", "b", "c"], ["c", "b", "a"])
    assert (drained(stack), drained(queue)) == ("cba", "abc")


def test_update_adds_or_lowers_but_never_raises_and_keeps_an_items_turn():
    queue = util.PriorityQueue()
    for item, priority in [("a", 5), ("b", 2), ("c", 2), ("a", 2), ("b", 9), ("d", 1)]:
        queue.update(item, priority)
    assert sorted(queue.heap) == [(1, 3, "d"), (2, 0, "a"), (2, 1, "b"), (2, 2, "c")]
    assert drained(queue) == "dabc"


def test_a_counter_remembers_a_key_that_was_only_looked_up():
    counter = util.Counter(a=1, b=3)
    assert (counter["c"], "c" in counter, counter.argMax()) == (0, True, "b")
    counter.normalize()
    assert counter == {"a": 0.25, "b": 0.75, "c": 0}


def test_lookup_finds_a_name_a_modules_name_and_a_dotted_name():
    namespace = {"answer": 42, "math": math}
    assert [util.lookup(name, namespace) for name in ("answer", "pi", "math.e")] == [42, math.pi, math.e]
