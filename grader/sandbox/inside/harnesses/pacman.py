"""Records what the problems, heuristics and agent of CS188's `searchAgents.py` do on a board."""

from collections.abc import Callable, Iterable, Mapping, Set
from itertools import islice
from typing import Any, NamedTuple

from searchlab.effort import expansions
from searchlab.pacman import Eating, FoodState
from searchlab.pacman_objects import GameState, Grid

from ..interfaces.cs188_pacman import frozen, letter_of, starting_state, with_our_searches
from ..interfaces.editions import Edition, module_of
from ..interfaces.not_defined import explaining_not_defined
from ..plain import as_number, glimpse
from ..watch import OverBudget
from .heuristic import NotANumber, checked

Record = dict[str, Any]
LONGEST_PATH = 10_000


class Payload(NamedTuple):
    job: str
    rows: tuple[str, ...]
    most: int = 0
    """Expansions."""
    states: tuple[FoodState, ...] = ()
    """Those to ask a food heuristic about. With none, A* does the asking."""
    cost: int = 0
    """Of A*'s solution."""


class Malformed(Exception):
    """Says what the code gave in place of an answer of the right form."""


class Mutated(Exception):
    """A heuristic changed the state that it was given."""


def play(target: Any, sent: Any, record: Record) -> None:
    payload = Payload(*sent)
    edition = with_our_searches(module_of(target))
    try:
        with explaining_not_defined(()):
            JOBS[payload.job](target, edition, starting_state(payload.rows), payload, record)
    except NotANumber as error:
        record["no_number"] = str(error)
    except Malformed as error:
        record["malformed_answer"] = str(error)
    except Mutated:
        record["mutated_state"] = True


def _corners(target: Any, edition: Edition, game: GameState, payload: Payload, record: Record) -> None:
    _explore(target(game), edition, None, payload.most, record)


def _corners_heuristic(
    target: Any, edition: Edition, game: GameState, payload: Payload, record: Record
) -> None:
    values, record["in_problem"] = record.setdefault("values", []), True

    def estimate(state: Any) -> None:
        record["in_problem"] = False
        values.append(checked(target(state, problem)))
        record["in_problem"] = True

    try:
        with explaining_not_defined(()):
            problem = edition.member(module_of(target), "CornersProblem")(game)
            _explore(problem, edition, estimate, payload.most, record)
    except Exception as error:
        if not record["in_problem"] or isinstance(error, Malformed | MemoryError):
            raise
        is_unwritten = isinstance(error, NotImplementedError)
        record["problem_error"] = "" if is_unwritten else glimpse(error)


def _explore(
    problem: Any, edition: Edition, estimate: Callable[[Any], None] | None, most: int, record: Record
) -> None:
    """Breadth-first search, to the first goal or, with a heuristic, through every state.

    States are numbered as they are generated. The calls come in the order that a real search makes them, and
    nothing is copied, since some problems mark a corner inside their goal test.
    """
    is_goal, successors = (edition.member(problem, name) for name in ("isGoalState", "getSuccessors"))
    expanded: list[tuple[int, str]] = record.setdefault("expanded", [])
    states, seen = [edition.member(problem, "getStartState")()], set()
    if estimate:
        estimate(states[0])
    for number, state in enumerate(states):  # grows as states are generated
        if is_goal(state):
            record.setdefault("goal", number)
            if not estimate:
                return
        elif (key := frozen(state)) not in seen:
            seen.add(key)
            if len(seen) > most:
                raise OverBudget
            children, letters = _steps(successors(state), number, record)
            expanded.append((number, letters))
            states += children
            for child in children if estimate else ():
                estimate(child)  # type: ignore[misc]


def _steps(answer: Any, number: int, record: Record) -> tuple[list[Any], str]:
    """The next states and the actions, from what `getSuccessors` returned."""
    if not isinstance(answer, Iterable):
        raise Malformed(f"{glimpse(answer)}, not a list")
    children, letters = [], ""
    for step in islice(answer, 50):
        if not isinstance(step, tuple | list) or len(step) != 3 or not (letter := letter_of(step[1])):
            raise Malformed(f"the successor {glimpse(step)}")
        if (step[2] if type(step[2]) is int else as_number(step[2])) != 1:
            record.setdefault("odd_cost", (number, glimpse(step[2])))
        children.append(step[0])
        letters += letter
    return children, letters


def _food_heuristic(target: Any, edition: Edition, game: GameState, payload: Payload, record: Record) -> None:
    problem = edition.member(module_of(target), "FoodSearchProblem")(game)
    values, board = record.setdefault("values", []), game.layout.board
    width, height = board.width, board.height

    def estimate(state: FoodState) -> float:
        food = Grid(width, height, False, state[1])
        value = checked(target((state[0], food), problem))
        if state[1] != set(food.asList()):
            raise Mutated
        values.append(value)
        return value

    for state in payload.states:
        estimate(state)
    if not payload.states:
        expansions(Eating(board), estimate, payload.cost, payload.most)


def _closest_dot(target: Any, edition: Edition, game: GameState, payload: Payload, record: Record) -> None:
    answer = edition.member(target(), "findPathToClosestDot")(game)
    if isinstance(answer, str | bytes | Mapping | Set) or not isinstance(answer, Iterable):
        raise Malformed(glimpse(answer))
    actions = list(islice(answer, LONGEST_PATH))
    if not all(letters := [*map(letter_of, actions)]):
        raise Malformed(glimpse(actions))
    record["path"] = "".join(letters)


JOBS = {
    "corners": _corners,
    "corners-heuristic": _corners_heuristic,
    "food-heuristic": _food_heuristic,
    "closest-dot": _closest_dot,
}
