"""Every state is a string, and the models come from functions rather than classes."""

from collections.abc import Callable, Iterable, Sequence
from itertools import product
from types import SimpleNamespace
from typing import Any

Pairs = Sequence[Sequence[str]]


def model(start: str, is_goal: Any, moves: Callable[[str], Iterable[Any]], position: Any) -> SimpleNamespace:
    return SimpleNamespace(
        start=start, is_goal=is_goal, successors=lambda s: tuple(moves(s)), position=position
    )


def crossing(names: list[str], allowed: Callable[[set[str], set[str], set[str]], bool]) -> SimpleNamespace:
    """A letter for each name's bank. Tries every other state to see whether one crossing leads there."""

    def on(bank: str, state: str) -> set[str]:
        return {name for name, letter in zip(names, state, strict=True) if letter == bank}

    def moves(state: str) -> Iterable[tuple[str, int]]:
        here, there = state[0], "F" if state[0] == "N" else "N"
        for letters in product(*("NF" if letter == here else there for letter in state[1:])):
            after = there + "".join(letters)
            riders = on(here, state) & on(there, after) - {names[0]}
            if allowed(riders, on(here, after), on(there, after) - {names[0]}):
                yield after, 1

    return model("N" * len(names), lambda state: "N" not in state, moves, lambda state: on("N", state))


def FoxGooseWheat(cargo: Sequence[str], eats: Pairs, seats: int) -> SimpleNamespace:
    def allowed(riders: set[str], left: set[str], landed: set[str]) -> bool:
        return len(riders) <= seats and not any(left.issuperset(pair) for pair in eats)

    return crossing(["farmer", *cargo], allowed)


def RiverCrossing(people: Sequence[str], quarrels: Pairs, seats: int) -> SimpleNamespace:
    def allowed(*groups: set[str]) -> bool:
        return 1 <= len(groups[0]) <= seats and not any(set(pair) in groups for pair in quarrels)

    return crossing(["boat", *people], allowed)


def Mancala(holes: Sequence[int]) -> SimpleNamespace:
    """A letter for each stone's hole, in order."""

    def moves(state: str) -> Iterable[tuple[str, int]]:
        for letter in set(state):
            places = [(ord(letter) - 64 + step) % (len(holes) + 1) for step in range(state.count(letter))]
            dropped = "".join(chr(65 + place) for place in places if place < len(holes))
            yield "".join(sorted(state.replace(letter, "") + dropped)), 1

    start = "".join(chr(65 + hole) * stones for hole, stones in enumerate(holes))
    return model(start, "".__eq__, moves, lambda s: [s.count(chr(65 + hole)) for hole in range(len(holes))])


def Jugs(first: int, second: int, wanted: int) -> SimpleNamespace:
    """A letter for each litre."""

    def moves(state: str) -> Iterable[tuple[str, int]]:
        a, b = state.count("a"), state.count("b")
        yield from (("a" * first + "b" * b, 0), ("a" * a + "b" * second, 0), ("b" * b, a), ("a" * a, b))
        yield "".join(sorted(state.replace("a", "b", second - b))), 0
        yield state.replace("b", "a", first - a), 0

    return model("", lambda state: len(state) == wanted, moves, lambda s: (s.count("a"), s.count("b")))
