"""Every state is one integer, and moves are generated lazily."""

from collections.abc import Iterator, Sequence
from typing import Any

Steps = Iterator[tuple[int, int]]
Pairs = Sequence[Sequence[str]]


def submasks(mask: int) -> Iterator[int]:
    part = mask
    while part:
        yield part
        part = (part - 1) & mask
    yield 0


class Ferry:
    """Bit 0 is what rows or is rowed. A set bit is on the far bank."""

    def __init__(self, names: list[str], pairs: Pairs, seats: int) -> None:
        self.names, self.seats, self.start = names, seats, 0
        self.pairs = [sum(1 << names.index(name) for name in pair) for pair in pairs]
        self.all = (1 << len(names)) - 1

    def allows(self, load: int, left: int) -> bool:
        raise NotImplementedError

    def is_goal(self, state: int) -> bool:
        return state == self.all

    def successors(self, state: int) -> Steps:
        here = (state if state & 1 else self.all ^ state) & ~1
        for load in submasks(here):
            if load.bit_count() <= self.seats and self.allows(load, here ^ load):
                yield state ^ load ^ 1, 1

    def position(self, state: int) -> list[str]:
        return [name for bit, name in enumerate(self.names) if not state >> bit & 1]


class FoxGooseWheat(Ferry):
    def __init__(self, cargo: Sequence[str], eats: Pairs, seats: int) -> None:
        super().__init__(["farmer", *cargo], eats, seats)

    def allows(self, load: int, left: int) -> bool:
        return all(left & pair != pair for pair in self.pairs)


class RiverCrossing(Ferry):
    def __init__(self, people: Sequence[str], quarrels: Pairs, seats: int) -> None:
        super().__init__(["boat", *people], quarrels, seats)

    def allows(self, load: int, left: int) -> bool:
        return load > 0 and all(group not in self.pairs for group in (load, left, self.all ^ left ^ 1))


class Jugs:
    def __init__(self, first: int, second: int, wanted: int) -> None:
        self.first, self.second, self.wanted, self.start = first, second, wanted, 0

    def position(self, state: int) -> tuple[int, int]:
        return divmod(state, self.second + 1)

    def is_goal(self, state: int) -> bool:
        return sum(self.position(state)) == self.wanted

    def successors(self, state: int) -> Steps:
        """All six, even where they change nothing."""
        a, b = self.position(state)
        right, left = min(a, self.second - b), min(b, self.first - a)
        for da, db in (
            (-a, 0),
            (0, -b),
            (self.first - a, 0),
            (0, self.second - b),
            (-right, right),
            (left, -left),
        ):
            yield state + da * (self.second + 1) + db, max(0, -da - db)


class Mancala:
    """A byte for each hole, and the last for the bank."""

    def __init__(self, holes: Sequence[int]) -> None:
        self.count, self.start = len(holes), int.from_bytes(bytes(holes), "little")

    def position(self, state: int) -> bytes:
        return state.to_bytes(self.count + 1, "little")[:-1]

    def is_goal(self, state: int) -> bool:
        return state % (1 << 8 * self.count) == 0

    def successors(self, state: int) -> Steps:
        for hole, stones in enumerate(self.position(state)):
            dropped = sum(1 << 8 * ((hole + 1 + step) % (self.count + 1)) for step in range(stones))
            yield state - (stones << 8 * hole) + dropped, 1


ROWS = ["345", "678", "789", "abc", "bcd", "cde"]
SLANTS = ["013", "136", "36a", "247", "47b", "58c", "025", "259", "59e", "148", "48d", "37c"]
TRIPLES = [[1 << int(digit, 16) for digit in line] for line in ROWS + SLANTS]
TURN = [14, 9, 13, 5, 8, 12, 2, 4, 7, 11, 0, 1, 3, 6, 10]
FLIP = [0, 2, 1, 5, 4, 3, 9, 8, 7, 6, 14, 13, 12, 11, 10]


def table_of(targets: list[int]) -> list[int]:
    """The image of every mask of these holes."""
    images = [0]
    for target in targets:
        images += [image | 1 << target for image in images]
    return images


TABLES = [(table_of(each[:8]), table_of(each[8:])) for each in (TURN, TURN, FLIP, TURN, TURN)]


class Pegs:
    def __init__(self, pegs: Sequence[int]) -> None:
        self.start = self.stored(sum(1 << peg for peg in pegs))

    def stored(self, state: int) -> int:
        return state

    def position(self, state: int) -> Iterator[int]:
        return (hole for hole in range(14, -1, -1) if state >> hole & 1)

    def is_goal(self, state: int) -> bool:
        return state.bit_count() == 1

    def successors(self, state: int) -> Steps:
        for a, b, c in TRIPLES:
            if state & b and bool(state & a) != bool(state & c):
                yield self.stored(state ^ a ^ b ^ c), 1


class SymmetricPegs(Pegs):
    def stored(self, state: int) -> int:
        images = [state]
        for low, high in TABLES:
            images.append(low[images[-1] & 255] | high[images[-1] >> 8])
        return max(images)


class Sliding:
    def __init__(self, rows: Sequence[Sequence[int]], goal: Sequence[Sequence[int]], heavy: bool) -> None:
        self.width, self.size, self.heavy = len(rows[0]), len(rows) * len(rows[0]), heavy
        self.start, self.goal = (
            int.from_bytes(b"".join(map(bytes, each)), "little") for each in (rows, goal)
        )

    def position(self, state: int) -> list[list[int]]:
        tiles = list(state.to_bytes(self.size, "little"))
        return [tiles[first : first + self.width] for first in range(0, self.size, self.width)]

    def is_goal(self, state: int) -> bool:
        return state == self.goal

    def successors(self, state: int) -> Steps:
        tiles = state.to_bytes(self.size, "little")
        blank = tiles.index(0)
        for cell, tile in enumerate(tiles):
            if (
                abs(cell // self.width - blank // self.width) + abs(cell % self.width - blank % self.width)
                == 1
            ):
                yield state + (tile << 8 * blank) - (tile << 8 * cell), tile if self.heavy else 1


def breadth_first(problem: Any) -> list[Any] | None:
    paths, seen = [[problem.start]], {problem.start}
    for path in paths:
        if problem.is_goal(path[-1]):
            return path
        for state, _ in problem.successors(path[-1]):
            if state not in seen:
                seen.add(state)
                paths.append([*path, state])
    return None
