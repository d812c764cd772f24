"""Hands a local search a problem that counts evaluations, and records the history that it returns."""

from collections import Counter
from collections.abc import Callable, Mapping, Set
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from searchlab.landscape import Landscape
from searchlab.queens import Queens

from ..plain import glimpse
from ..watch import OverBudget, Watched, not_a_state


class LocalProblem(Watched):
    def __init__(self, *methods: Callable[[Any], Any]) -> None:
        self.cost, self.neighbours, self.random_state = methods


class NotHistory(Exception):
    """Its message says what was returned instead."""


class Recorder:
    """States are numbered as they turn up. Each run may make so many calls, and return so many states."""

    def __init__(self, source: Any, most_calls: int) -> None:
        self.source = source
        self.most_calls = self.calls_left = most_calls
        self.numbers: dict[Any, int] = {}
        self.draws: list[int] = []
        self.evaluations = 0

    def problem(self) -> LocalProblem:
        def evaluated(state: Any) -> Any:
            self.evaluations += 1
            return cost(state)

        def random_state(rng: Random) -> Any:
            self.spend()
            state = self.source.random_state(rng)
            self.draws.append(self.number(state))
            return state

        cost, neighbours = self.metered("cost"), self.metered("neighbours")
        return LocalProblem(evaluated, lambda state: [*neighbours(state)], random_state)

    def metered(self, name: str) -> Callable[[Any], Any]:
        known: dict[Any, Any] = {}

        def method(state: Any) -> Any:
            self.spend()
            try:
                return known[state]
            except (KeyError, TypeError):
                if (plain := self.as_state(state)) is None:
                    raise not_a_state(name, state) from None
                known[plain] = getattr(self.source, name)(plain)
                return known[plain]

        return method

    def spend(self) -> None:
        self.calls_left -= 1
        if self.calls_left < 0:
            raise OverBudget

    def as_state(self, value: Any) -> Any:
        """A list may stand for a tuple. None if it is no state."""
        try:
            state = tuple(value) if isinstance(value, list | tuple) else value
            if state not in self.source:
                return None
            return tuple(map(int, state)) if isinstance(self.source, Queens) else state
        except (TypeError, ValueError):
            return None

    def number(self, value: Any) -> int:
        try:
            return self.numbers[value]
        except (KeyError, TypeError):
            if (state := self.as_state(value)) is None:
                raise NotHistory(f"something with {glimpse(value)} where a state should be") from None
            return self.numbers.setdefault(state, len(self.numbers))

    def history(self, answer: Any, nested: bool) -> tuple[tuple[int, ...], ...]:
        rows = self.items(answer) if nested else [answer]
        return tuple([tuple(map(self.number, self.items(row))) for row in rows])

    def items(self, value: Any) -> list[Any]:
        if type(value) is not list:
            if isinstance(value, str | Mapping | Set) or not hasattr(value, "__iter__"):
                raise NotHistory(f"{glimpse(value)} where a list should be")
            value = list(islice(value, self.most_calls + 1))
        if len(value) > self.most_calls:
            raise NotHistory("a list that is far too long")
        items: list[Any] = value
        return items


class Payload(NamedTuple):
    space: int | tuple[Any, Any]
    """A number of queens, or a landscape's costs and links."""
    arguments: tuple[Any, ...]
    seed: int | None
    """None for a search that takes no `rng`."""
    runs: int
    nested: bool
    """Whether a history is a list of lists."""
    most_calls: int


def play(target: Any, sent: Any, record: dict[str, Any]) -> None:
    space, arguments, seed, runs, nested, most_calls = Payload(*sent)
    source = Queens(space) if isinstance(space, int) else Landscape(*space)
    recorder = Recorder(source, most_calls)
    problem = recorder.problem()

    def run(*rng: Random) -> tuple[tuple[int, ...], ...]:
        recorder.calls_left = most_calls
        copies = [[*each] if type(each) is list else each for each in arguments]
        return recorder.history(target(problem, *copies, *rng), nested)

    try:
        rng = () if seed is None else (Random(seed),)
        histories = Counter(run(*rng) for _ in range(runs))
        record.update(histories=[*histories.items()], draws=recorder.draws[:])
        record.update(evaluations=recorder.evaluations, states=[*recorder.numbers])
        if seed is not None:
            problem = recorder.problem()  # a new one, as if the whole program had been run again
            record["same_history"] = run(Random(seed)) == next(iter(histories))
            record["same_draw"] = recorder.draws[len(record["draws"]) :][:1] == record["draws"][:1]
    except NotHistory as error:
        record["malformed_answer"] = str(error)
