"""The words of Berkeley's CS188, whose searches return actions."""

from grader.kinds.base import UnsupportedCase
from grader.kinds.search.case import SearchCase
from grader.kinds.search.interface import Interface, Words
from grader.rules.searches import Algorithm
from grader.sandbox.inside.interfaces.cs188_search import actions_at
from grader.sandbox.inside.recorders.search import Space

ACTIONS_RULE = "A search returns the list of actions that leads from the start to a goal."


def _with_one_cost_a_step(case: SearchCase) -> SearchCase:
    for state, steps in enumerate(case.edges):
        if len(dict(steps)) < len(set(steps)):
            raise UnsupportedCase(f"two steps from {case.name(state)} to one state differ in cost; keep one")
    return case


def _reproduction(function: str, algorithm: Algorithm, case: SearchCase) -> list[str]:
    """It needs nothing of ours, so that it runs in the student's Pacman folder."""
    space = Space(*case.space)
    goals = [case.states[goal] for goal in sorted(case.goals)]
    heuristic = ", lambda state, problem: estimates[state]" if algorithm.informed else ""
    return [
        "",
        "steps = {  # state: {action: (next state, cost)}",
        *(
            f"    {at!r}: {actions_at(at, steps, bool(space.maze))!r},"
            for at, (_, steps) in space.rows.items()
        ),
        "}",
        *([f"estimates = {space.estimates!r}"] if algorithm.informed else []),
        "",
        "class Problem:",
        f"    def getStartState(self): return {space.start!r}",
        f"    def isGoalState(self, s): return s in {goals!r}",
        "    def getSuccessors(self, s):",
        "        print('Expanded', s)",
        "        return [(t, a, c) for a, (t, c) in steps[s].items()]",
        "    def getCostOfActions(self, actions):",
        "        s, total = self.getStartState(), 0",
        "        for action in actions:",
        "            s, cost = steps[s][action]",
        "            total += cost",
        "        return total",
        "",
        f"print({function}(Problem(){heuristic}))",
    ]


CS188 = Interface(
    "cs188",
    _reproduction,
    Words("isGoalState", ACTIONS_RULE, ACTIONS_RULE, "Where no path exists, a search returns [] or None."),
    retraces=True,
    fits=(_with_one_cost_a_step,),
    mistakes=("path-reversed", "returns-states", "action-before-start"),
    open_points={"no-solution-mishandled": "no-path", "never-reopens": "reopening"},
)
