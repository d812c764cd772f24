"""The checks that an instructor would write for another grader: a real path, and a best one if promised.

They judge no expansion and write no report. Only the standard library is imported.
"""

import marshal
import math
import os
import sys
from functools import cache
from itertools import pairwise

sys.setrecursionlimit(10_000)  # as Tracemark allows


class Problem:
    def __init__(self, start, goals, edges):
        self.start, self._goals, self._edges = start, goals, edges

    def is_goal(self, state):
        return state in self._goals

    def successors(self, state):
        return list(self._edges[state])


@cache
def cases():
    """By task: the arguments of a Problem, the estimates if the task takes any, and what is expected."""
    with open(os.environ["BENCHMARK_CASES"], "rb") as file:
        return marshal.loads(file.read())


def calls(task):
    for graph, estimates, _ in cases()[task]:
        yield (Problem(*graph),) if estimates is None else (Problem(*graph), estimates.__getitem__)


def check(task, function):
    for arguments, ((start, goals, edges), _, expected) in zip(calls(task), cases()[task], strict=True):
        answer = function(*arguments)
        assert (answer is not None) == expected["solvable"]
        if answer is not None:
            path = list(answer)
            assert path[0] == start and path[-1] in goals
            costs = [min(cost for state, cost in edges[a] if state == b) for a, b in pairwise(path)]
            assert len(costs) == expected.get("steps", len(costs))
            assert math.isclose(sum(costs), expected.get("cost", sum(costs)), abs_tol=1e-9)
