"""Records what a heuristic says of each state: those of a survey, or those that A* asks about."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import repeat
from typing import Any

from searchlab.cube import Cube
from searchlab.effort import expansions
from searchlab.salesman import Salesman
from searchlab.sliding import SlidingPuzzle

from ..plain import as_number, glimpse

SEPARATOR = b"\xff"
"""Between the states of a survey, each of which is a tuple of smaller numbers."""
HUGE = 1e15

PROBLEMS: dict[str, Callable[..., Any]] = {
    "sliding": SlidingPuzzle,
    "salesman": lambda start, distances: Salesman(distances),
    "cube": Cube,
}
"""Each is made from a start and a context: the arguments that its heuristic gets after the state."""


class NotANumber(Exception):
    pass


def efforts(name: str, searches: Iterable[Any], heuristic: Callable[..., float], most: int) -> Iterator[int]:
    """The expansions of each search, until there are more than `most` in all. The grader replays this."""
    for start, context, cost in searches:
        if most >= 0:
            count = expansions(PROBLEMS[name](start, *context), partial(heuristic, context), cost, most)
            most -= count
            yield count


def play(target: Any, payload: Any, record: dict[str, Any]) -> None:
    values: list[float] = []
    try:
        (_survey if payload[0] == "survey" else _search)(target, values, *payload[1:])
    except NotANumber as error:
        record["odd"] = str(error)
    record["values"] = values


def _survey(target: Any, values: list[float], packed: bytes, context: tuple[Any, ...]) -> None:
    answers = list(map(target, map(tuple, packed.split(SEPARATOR)), *map(repeat, context)))
    if {*map(type, answers)} == {int} and -HUGE < min(answers) <= max(answers) < HUGE:
        values += answers  # the usual case, at a fraction of the cost
    else:
        values.extend(map(_checked, answers))


def _search(target: Any, values: list[float], name: str, searches: Any, most: int) -> None:
    def heuristic(context: tuple[Any, ...], state: Any) -> float:
        values.append(_checked(target(state, *context)))
        return values[-1]

    sum(efforts(name, searches, heuristic, most))


def _checked(answer: Any) -> float:
    if type(answer) not in (int, float):
        number = as_number(answer.tolist() if type(answer).__module__ == "numpy" else answer)
    else:
        number = answer
    if number is None or number != number:
        raise NotANumber(glimpse(answer))
    return max(-HUGE, min(number, HUGE))
