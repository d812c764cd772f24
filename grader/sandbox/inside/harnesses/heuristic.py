"""Records what a heuristic says of each state: those of a survey, or those that A* asks about."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import repeat
from pkgutil import resolve_name
from typing import Any, NamedTuple

from searchlab.effort import expansions

from ..course_code import OwnWorld
from ..plain import as_number, glimpse

SEPARATOR = b"\xff"
"""Between the states of a survey, each of which is a tuple of smaller numbers."""
HUGE = 1e15


class NotANumber(Exception):
    pass


class Payload(NamedTuple):
    """A survey, or else searches."""

    packed_states: bytes = b""
    context: tuple[Any, ...] = ()
    """The arguments that the heuristic gets after the state."""
    problem_type: str = ""
    """As `module:class`."""
    searches: tuple[tuple[tuple[Any, ...], tuple[Any, ...], int], ...] = ()
    """Each one's arguments for the problem, its context, and its least cost."""
    most: int = 0
    world: tuple[Any, ...] = ()
    states: tuple[Any, ...] = ()
    """Of a survey of that world, which the heuristic gets after the state."""


def efforts(payload: Payload, heuristic: Callable[..., float]) -> Iterator[int]:
    """The expansions of each search, until there are more than `most` in all. The grader replays this."""
    problem_type, most = resolve_name(payload.problem_type), payload.most
    for arguments, context, cost in payload.searches:
        if most >= 0:
            count = expansions(problem_type(*arguments), partial(heuristic, context), cost, most)
            most -= count
            yield count


def play(target: Any, sent: Any, record: dict[str, Any]) -> None:
    payload = Payload(*sent)
    values: list[float] = []
    try:
        (_search if payload.searches else _survey)(target, values, payload)
    except NotANumber as error:
        record["malformed_answer"] = str(error)
    record["values"] = values


def _survey(target: Any, values: list[float], payload: Payload) -> None:
    if payload.world:
        own = OwnWorld(payload.world)
        answers = [target(own.objects.get(state, state), own.owner) for state in payload.states]
    else:
        states = map(tuple, payload.packed_states.split(SEPARATOR))
        answers = list(map(target, states, *map(repeat, payload.context)))
    if {*map(type, answers)} == {int} and -HUGE < min(answers) <= max(answers) < HUGE:
        values += answers  # the usual case, at a fraction of the cost
    else:
        values.extend(map(checked, answers))


def _search(target: Any, values: list[float], payload: Payload) -> None:
    def heuristic(context: tuple[Any, ...], state: Any) -> float:
        values.append(checked(target(state, *context)))
        return values[-1]

    sum(efforts(payload, heuristic))


def checked(answer: Any) -> float:
    """An estimate as a number of bounded size. Raises NotANumber."""
    if type(answer) not in (int, float):
        number = as_number(answer.tolist() if type(answer).__module__ == "numpy" else answer)
    else:
        number = answer
    if number is None or number != number:
        raise NotANumber(glimpse(answer))
    return max(-HUGE, min(number, HUGE))
