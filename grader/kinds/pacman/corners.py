"""`CornersProblem`: a search through the student's states is followed, step by step, on the real board."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from grader.kinds.base import Fault, Garbled, Verdict
from grader.kinds.explainer import Example
from grader.kinds.pacman.base import (
    PacmanExplainer,
    PacmanKind,
    PacmanRun,
    PacmanTrial,
    bordered,
    food_problem,
)
from grader.kinds.pacman.showing import making, picture
from grader.kinds.returned import quoted
from grader.sandbox.inside.harnesses.pacman import Payload
from grader.sandbox.inside.interfaces.cs188_pacman import ACTIONS
from grader.scenes import PacmanPicture
from grader.text import abridged, listing, plural
from searchlab.pacman import Board, FoodState

STATES_A_CELL = 400
"""A state may hold the order in which the corners were touched, and Pacman's heading too."""
SMALL_BOARDS = (". ./ P /. .", ".  ./ P% /.  .", ". % ./  P  /.% %.", ". ./ % / P /   /.%.")
THROUGH_A_CORNER = (". ./ %%/P%%/. .",)
ON_A_CORNER = ("P ./   /. .", ".  P/ %% /.  .")
REPEAT_NOTE = (
    "`getSuccessors` offers the same action more than once at one state. That costs no marks, but wastes "
    "work. Which loops surround the line that adds a successor?"
)
RULES = {
    "odd-successors": (
        "`getSuccessors` returns a list of (next state, action, 1), where an action is a direction.",
        "Print what it returns for the start.",
    ),
    "illegal-step": (
        "A successor is one step North, South, East or West, onto a cell that is no wall.",
        "Which cell do you test for a wall, and which do you put in the next state?",
    ),
    "false-goal": (
        "A state is a goal only once Pacman has touched all four corners on his way to it.",
        "What does your state remember? Do two states share one list?",
    ),
    "no-goal": (
        "A state is a goal once Pacman has touched all four corners.",
        "Where does a corner get marked as touched, and does that last? Is every legal step offered?",
    ),
    "wrong-cost": ("Every step costs 1.", "What is the third item of each successor?"),
    "too-long": (
        "Breadth-first search must find a shortest path that touches all four corners. The start counts.",
        "When does a corner get marked as touched? Is every legal step offered?",
    ),
}


@dataclass
class Walk:
    """The states that were generated, as what they really are: where Pacman is, and the corners left."""

    states: list[FoodState]
    arrivals: list[tuple[int, str]] = field(default_factory=lambda: [(0, "")])
    """Each one's parent, and the action from there."""
    illegal: tuple[int, str] | None = None

    @classmethod
    def of(cls, board: Board, run: PacmanRun) -> "Walk":
        problem = food_problem(board)
        walk = cls([problem.start])
        for number, letters in run.expanded:
            if not 0 <= number < len(walk.states) or not ACTIONS.keys() >= set(letters):
                raise Garbled
            state = walk.states[number]
            for action in map(ACTIONS.__getitem__, letters):
                if action not in board.moves[state[0]]:
                    walk.illegal = number, action
                    return walk
                walk.states.append(problem.after(state, action))
                walk.arrivals.append((number, action))
        if any(not 0 <= number < len(walk.states) for number in (run.goal or 0, (run.odd_cost or [0])[0])):
            raise Garbled
        return walk

    def actions_to(self, number: int) -> list[str]:
        actions = []
        while number:
            number, action = self.arrivals[number]
            actions.append(action)
        return actions[::-1]

    def place(self, number: int) -> str:
        return f"After {abridged(self.actions_to(number), 12)}" if number else "At the start"


def flaw_of_problem(board: Board, run: PacmanRun, walk: Walk) -> tuple[str, str] | None:
    """The code and the fact of what keeps the problem from giving a shortest path."""
    if walk.illegal:
        number, action = walk.illegal
        at = walk.states[number][0]
        return "illegal-step", f"{walk.place(number)}, Pacman is at {at}. You offer {action}, into a wall."
    if run.malformed_answer:
        return "odd-successors", f"`getSuccessors` gave {quoted(run.malformed_answer)}."
    if run.goal is None:
        return "no-goal", "No state that can be reached from your start state passes your goal test."
    if left := walk.states[run.goal][1]:
        missed = listing(map(str, sorted(left)))
        return (
            "false-goal",
            f"{walk.place(run.goal)}, your goal test passes, but Pacman has not touched {missed}.",
        )
    length, least = len(walk.actions_to(run.goal)), food_problem(board).remaining(walk.states[0])
    if length > least:
        return "too-long", f"Your nearest goal is {plural(length, 'step')} away, but {least} are enough."
    return None


def with_dots_in_corners(board: Board) -> Board:
    if board.start.dots != board.corners - {board.start.at}:
        raise ValueError("the board needs a dot in each corner that Pacman is not on, and no other dot")
    return board


class CornersKind(PacmanKind):
    checks = {  # noqa: RUF012
        "path": "Every step is legal and costs 1, and a goal has touched all four corners",
        "optimal": "Breadth-first search finds a shortest path",
    }
    shown_by_one_case = frozenset(["path"])

    def make_case(self, source: Any) -> Board:
        return with_dots_in_corners(super().make_case(source))

    def payload(self, content: Board) -> Payload:
        return Payload(
            "corners", content.rows, round(STATES_A_CELL * len(content.moves) * self.limits.budget)
        )

    def judge(self, content: Board, run: PacmanRun, reference: PacmanRun | None) -> Verdict:
        walk, faults = Walk.of(content, run), []
        if flaw := flaw_of_problem(content, run, walk):
            fault = Fault("optimal" if flaw[0] in ("too-long", "no-goal") else "path", *flaw, *RULES[flaw[0]])
            other = "path" if fault.check == "optimal" else "optimal"
            faults = [fault] if fault.code == "too-long" else [fault, fault.blocking(other)]
        if run.odd_cost and len(faults) < 2:
            fact = f"{walk.place(run.odd_cost[0])}, you offer a step that costs {quoted(run.odd_cost[1])}."
            faults.insert(0, Fault("path", "wrong-cost", fact, *RULES["wrong-cost"]))
        repeats = any(len(set(letters)) < len(letters) for _, letters in run.expanded)
        return Verdict(tuple(faults), (REPEAT_NOTE,) if repeats else ())


class CornersExplainer(PacmanExplainer):
    small_boards = SMALL_BOARDS + THROUGH_A_CORNER + ON_A_CORNER

    def examples(self) -> Sequence[Example]:
        return [
            Example(bordered(text), "start-on-corner" if text in ON_A_CORNER else "")
            for text in self.small_boards
        ]

    def failure_signature(self, trial: PacmanTrial) -> object:
        walk = Walk.of(trial.content, trial.run)
        length = None if walk.illegal else len(walk.actions_to(trial.run.goal or 0))
        return super().failure_signature(trial), length

    def pictures(self, trial: PacmanTrial) -> list[PacmanPicture]:
        return [walk_picture(trial)]

    def reproduction(self, content: Board) -> list[str]:
        return [
            f"{self.import_line}\nimport search",
            *making(content),
            f"print(search.breadthFirstSearch({self.kind.task.function}(start)))",
        ]


def walk_picture(trial: PacmanTrial) -> PacmanPicture:
    board, run = trial.content, trial.run
    walk = Walk.of(board, PacmanRun() if run.stop else run)
    if walk.illegal:
        actions, caption = [*walk.actions_to(walk.illegal[0]), walk.illegal[1]], "Your steps into the wall."
    elif run.goal and not run.stop:
        actions, caption = walk.actions_to(run.goal), "The path to your nearest goal."
    else:
        actions, caption = [], "The board."
    return picture(board, walk.states[0], caption, actions=actions)
