"""Random graphs and mazes. Issued worksheets depend on every random number drawn here."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from string import ascii_uppercase
from typing import Literal

from grader.kinds.worksheet.graphs.network import WALL, Network
from grader.kinds.worksheet.stable_random import StableRandom

Pair = tuple[str, str]
Flaw = Literal["high", "low", "none"]
LETTERS = [letter for letter in ascii_uppercase if letter not in "SG"]
HEIGHT = 3


def random_graph(states: int, rng: StableRandom) -> Network:
    """Roads between some of the neighbouring towns on a map, with the distance as the crow flies for h.

    The crow may use the roads that were not built, so h is consistent but has dead ends.
    """
    names = ["S", *rng.shuffled(LETTERS[: states - 2]), "G"]
    crow = {pair: rng.between(1, 4) for pair in neighbouring(names, rng)}
    built = connected(names, crow, states + states // 4, rng)
    edges = [(a, b, crow[a, b] + rng.below(4)) for a, b in built]
    distances = Network(names, [(a, b, cost) for (a, b), cost in crow.items()]).remaining
    return Network(names, edges, estimates={name: int(distances[name]) for name in names})


def neighbouring(names: Sequence[str], rng: StableRandom) -> list[Pair]:
    """Pairs that can be joined with no crossing, when the names between the ends stand in columns."""
    first, *inner, last = names
    columns = [inner[place : place + HEIGHT] for place in range(0, len(inner), HEIGHT)]
    pairs = [(first, name) for name in columns[0]]
    for column, following in zip(columns, [*columns[1:], [last]], strict=True):
        pairs += pairwise(column)
        left, right = 0, 0
        pairs.append((column[0], following[0]))
        while (left, right) != (len(column) - 1, len(following) - 1):
            if right == len(following) - 1 or (left < len(column) - 1 and rng.below(2)):
                left += 1
            else:
                right += 1
            pairs.append((column[left], following[right]))
    return pairs


def connected(names: Sequence[str], pairs: Iterable[Pair], count: int, rng: StableRandom) -> list[Pair]:
    """`count` of the pairs, starting with a random spanning tree."""
    part = {name: name for name in names}
    tree, spare = [], []
    for a, b in rng.shuffled(pairs):
        if part[a] == part[b]:
            spare.append((a, b))
        else:
            tree.append((a, b))
            part = {name: part[a] if label == part[b] else label for name, label in part.items()}
    return (tree + spare)[:count]


def random_rows(height: int, width: int, walls: int, rng: StableRandom) -> list[str]:
    squares = rng.shuffled("SG" + WALL * walls + "." * (height * width - walls - 2))
    return ["".join(squares[row * width : (row + 1) * width]) for row in range(height)]


def random_maze(states: int, rng: StableRandom) -> Network:
    height = 3 if states <= 10 else 4
    width = -(-states * 4 // (3 * height))  # about a quarter is wall
    return lettered(random_rows(height, width, height * width - states, rng))


def lettered(rows: Sequence[str]) -> Network:
    """The maze with its open squares named in reading order."""
    letters = iter(LETTERS)
    return Network.of_maze([[next(letters) if square == "." else square for square in row] for row in rows])


def with_flaw(network: Network, flaw: Flaw, rng: StableRandom) -> Network:
    """The network with a close, consistent heuristic, and then one estimate too high, or too low for its
    neighbours.
    """
    state = rng.choice([state for state in network.states if state != network.goal])
    remaining = network.remaining
    estimates: dict[str, float] = {
        name: int(remaining[name] + network.estimate(name)) // 2 for name in network.states
    }
    highest = max(estimates[other] - cost for other, cost in network.successors[state].items())
    error = rng.between(1, 2)
    if flaw != "none":
        estimates[state] = int(remaining[state]) + error if flaw == "high" else highest - error
    return replace(network, estimates=estimates)
