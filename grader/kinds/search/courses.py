"""The interfaces of other courses' searches: which cases each takes, its words, and how to reproduce a call.

A reproduction needs nothing of ours, so that it runs in the student's own folder.
"""

from dataclasses import replace
from functools import partial

from grader.assignment.places import Place
from grader.assignment.settings import Adapter, PlainData
from grader.kinds.adapters import adapter_lines, check_words
from grader.kinds.base import UnsupportedCase
from grader.kinds.search import fitting
from grader.kinds.search.case import SearchCase
from grader.kinds.search.interface import PATH_RULE, Fit, Interface, Words
from grader.rules.searches import ITERATIVE_DEEPENING, Algorithm
from grader.sandbox.inside.interfaces import cs440, plain_data
from grader.sandbox.inside.interfaces.aima import HEURISTIC_NAMES
from grader.sandbox.inside.recorders.search import SearchRecorder, Space

NODE_RULE = "A search returns the goal's Node, whose parents lead back to the start, a step at a time."
EMPTY_WORDS = Words(
    "",
    missed_path_rule="A search may say that there is no path only where none exists.",
    no_path_rule="Where no path exists, the path is None or empty.",
)
GRAPHS = ("matrix", "numpy-matrix", "neighbours", "costs", "grid")
HEURISTICS = ("estimates", "heuristic", "positions")
RETURNS = ("path", "visited", "cost", "_")


def built_in(name: str, algorithm: Algorithm) -> Interface:
    if name == "aima" and algorithm is ITERATIVE_DEEPENING:
        return replace(AIMA, fits=(*AIMA.fits, _with_an_end))
    return {"aima": AIMA, "aima4": AIMA4, "cs440": CS440}[name]


def _with_an_end(case: SearchCase) -> SearchCase:
    """The book's iterative deepening walks round a cycle for ever where there is no path."""
    if not (case.solvable or case.is_tree):
        raise UnsupportedCase("its iterative deepening need not end on a cycle with no way out")
    return case


def _tables(case: SearchCase, informed: bool) -> list[str]:
    space = Space(*case.space)
    return [
        "",
        "steps = {  # state: [(next state, cost)]",
        *(f"    {state!r}: {[*steps]!r}," for state, (_, steps) in space.rows.items()),
        "}",
        f"start, goals = {space.start!r}, {[case.states[goal] for goal in sorted(case.goals)]!r}",
        *([f"estimates = {space.estimates!r}"] if informed else []),
        "",
    ]


def _aima_reproduction(
    methods: list[str], function: str, algorithm: Algorithm, case: SearchCase
) -> list[str]:
    heuristic = [
        "    def h(self, node): return estimates[getattr(node, 'state', node)]",
        "",
        "from inspect import signature",
        f"second = list(signature({function}).parameters.values())[1:2]",
        f"h = [Problem().h for it in second if it.name in {HEURISTIC_NAMES} or it.default is it.empty]",
    ]
    return [
        *_tables(case, algorithm.informed),
        "class Problem:",
        "    initial, goal = start, goals[0] if len(goals) == 1 else goals",
        "    def actions(self, state): return [to for to, _ in steps[state]]",
        "    def result(self, state, action): return action",
        *methods,
        *(heuristic if algorithm.informed else []),
        "",
        "def path(node):",
        "    if not hasattr(node, 'state'): return node",
        "    return (path(node.parent) or []) + [node.state]",
        "",
        f"print(path({function}(Problem(){', *h' if algorithm.informed else ''})))",
    ]


AIMA = Interface(
    "aima",
    partial(
        _aima_reproduction,
        [
            "    def goal_test(self, state): return state in goals",
            "    def path_cost(self, c, state1, action, state2): return c + dict(steps[state1])[state2]",
        ],
    ),
    Words("goal_test", NODE_RULE),
    fits=(fitting.with_goals, fitting.with_single_steps),
    packages=("numpy",),
)
AIMA4 = replace(
    AIMA,
    adapter="aima4",
    reproduction=partial(
        _aima_reproduction,
        [
            "    def is_goal(self, state): return state in goals",
            "    def action_cost(self, s, a, s1): return dict(steps[s])[s1]",
        ],
    ),
    words=Words(
        "is_goal",
        NODE_RULE,
        "A search returns `failure` only where no path exists.",
        "Where no path exists, a search returns `failure`.",
        nothing="no path",
    ),
)


def _cs440_reproduction(function: str, algorithm: Algorithm, case: SearchCase) -> list[str]:
    return [
        "from types import SimpleNamespace",
        "",
        "class Maze:",
        "    mazeRaw = [",
        *(f"        {row!r}," for row in case.drawing.translate(cs440.SYMBOLS).split("\n")),
        "    ]",
        f"    start, waypoints, states_explored = {case.states[0]}, ({case.states[min(case.goals)]},), 0",
        "    rows, cols = len(mazeRaw), len(mazeRaw[0])",
        "    size = SimpleNamespace(x=cols, y=rows)",
        "    legend = SimpleNamespace(wall='%', start='P', waypoint='.')",
        "    def __getitem__(self, cell): return self.mazeRaw[cell[0]][cell[1]]",
        "    def indices(self): return [(r, c) for r in range(self.rows) for c in range(self.cols)]",
        "    def getDimensions(self): return self.rows, self.cols",
        "    def getStart(self): return self.start",
        "    def setStart(self, start): self.start = start",
        "    def getObjectives(self): return list(self.waypoints)",
        "    def setObjectives(self, cells): self.waypoints = tuple(cells)",
        "    def isObjective(self, r, c): return (r, c) in self.waypoints",
        "    def isWall(self, r, c): return self[r, c] == '%'",
        "    def isValidMove(self, r, c): return (r, c) in self.indices() and self[r, c] != '%'",
        "    def getNeighbors(self, r, c):",
        "        print('Expanded', (r, c))",
        "        around = [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)]",
        "        return [cell for cell in around if self.isValidMove(*cell)]",
        "    navigable, neighbors = isValidMove, getNeighbors",
        "    isValidPath = validate_path = getStatesExplored = lambda *_: None  # left out here",
        "",
        f"print({function}(Maze()))",
    ]


CS440 = Interface(
    "cs440",
    _cs440_reproduction,
    replace(EMPTY_WORDS, symbols=cs440.SYMBOLS),
    retraces=True,
    fits=(fitting.for_illinois,),
    mazes="only",
)


def plain(given: PlainData, algorithm: Algorithm, where: Place) -> Interface:
    """The interface that `takes` and `returns` describe. Raises InputError."""
    takes, returns = tuple(given.takes), tuple(given.returns)
    needs = {"graph": GRAPHS, "start": ("start",), "goal": ("goal", "goals")}
    if algorithm.informed and "grid" not in takes:
        needs["heuristic"] = HEURISTICS
    check_words(where, "takes", takes, [*plain_data.TAKES], needs)
    check_words(where, "returns", returns, RETURNS, {"path": ("path",)})
    shape = f"The function returns ({', '.join(returns)}). " if len(returns) > 1 else ""
    is_grid = "grid" in takes
    return Interface(
        "plain",
        partial(_plain_reproduction, takes),
        replace(EMPTY_WORDS, path_rule=shape + PATH_RULE),
        fits=_plain_fits(takes, algorithm),
        settings=(takes, returns),
        order="reported" if "visited" in returns and algorithm.remembers else "none",
        mazes="only" if is_grid else "some",
        own_distance=is_grid and algorithm.informed and set(takes).isdisjoint(HEURISTICS),
        packages=("numpy",) if "numpy-matrix" in takes else (),
    )


def _plain_fits(takes: tuple[str, ...], algorithm: Algorithm) -> tuple[Fit, ...]:
    fits: dict[str, Fit] = {
        "goal": fitting.with_one_goal,
        "positions": fitting.with_distances,
        "costs": fitting.with_single_steps,
        "grid": fitting.for_a_grid,
        **dict.fromkeys(plain_data.MATRICES, fitting.for_a_matrix),
    }
    if set(takes).isdisjoint(["costs", *plain_data.MATRICES]):
        fits["neighbours"] = fitting.with_unit_costs if algorithm.best == "cost" else fitting.without_costs
    return (fitting.with_goals, *(fit for word, fit in fits.items() if word in takes))


def _plain_reproduction(takes: tuple[str, ...], function: str, _: Algorithm, case: SearchCase) -> list[str]:
    recorder = SearchRecorder(Space(*case.space), 0, settings=(takes,))
    lines = ["import numpy", ""] if "numpy-matrix" in takes else [""]
    names = [word.removeprefix("numpy-") for word in takes]
    for word, name in zip(takes, names, strict=True):
        if word == "heuristic":
            lines.append(f"heuristic = lambda state, goal=None: {Space(*case.space).estimates!r}[state]")
        elif name in ("matrix", "grid"):
            opening, closing = ("numpy.array([", "])") if word != name else ("[", "]")
            lines += [
                f"{name} = {opening}",
                *(f"    {row}," for row in plain_data.TAKES[name](recorder)),
                closing,
            ]
        else:
            lines.append(f"{name} = {plain_data.TAKES[word](recorder)!r}")
    return [*lines, f"print({function}({', '.join(names)}))"]


def authored(adapter: Adapter, task: str, file: str) -> Interface:
    fits: dict[str, list[Fit]] = {"any": [], "numbers": [fitting.numbered], "cells": [fitting.for_a_grid]}
    return Interface(
        "authored",
        partial(_adapter_reproduction, adapter, task, file),
        EMPTY_WORDS,
        fits=(fitting.with_goals, *fits[adapter.states]),
        settings=(adapter.source, adapter.function),
        order="adapter's",
        mazes="only" if adapter.states == "cells" else "perhaps only",
        takes_world=adapter.states == "any",
    )


def _adapter_reproduction(
    adapter: Adapter, task: str, file: str, function: str, algorithm: Algorithm, case: SearchCase
) -> list[str]:
    own = ["world = None"]
    if case.world and adapter.states == "any":
        if not (own := case.world.source("world")) or (states := case.world.real(case.states)) is None:
            return []
        case = replace(case, states=states)
    return [
        *(["", *own] if case.world else []),
        *_tables(case, informed=True),
        "class Case:",
        f"    world = {'world' if case.world else None}",
        f"    task, informed, maze = {task!r}, {algorithm.informed}, {case.drawing!r}",
        "    start, goals, states = start, frozenset(goals), list(steps)",
        "    def edges(self, state): return list(steps[state])",
        "    def is_goal(self, state): return state in goals",
        "    def estimate(self, state): return estimates[state]",
        "    def report_visited(self, states): print('Visited:', list(states))",
        "    def report_cost(self, cost): print('Cost:', cost)",
        "    def successors(self, state): return print('Expanded', state) or self.edges(state)",
        *adapter_lines(adapter, function, file),
    ]
