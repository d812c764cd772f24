"""Sequences of operations on a stack, a queue or a priority queue."""

from collections.abc import Iterator
from random import Random
from typing import Any

from grader.kinds.container.operations import EXAMPLES, Operation, Operations
from grader.kinds.search.generators.graphs import NAMES
from grader.text import suggestion


def mixed(
    rng: Random, pushes: int = 30, priorities: bool = False, changes: float = 0, fill_first: bool = False
) -> Operations:
    """It never asks an empty container for an item. `changes` is the share of pushes that repeat an item."""
    operations = []
    items: list[str] = []
    held = 0  # at least so many, whichever tied items have come out
    for fresh in rng.sample(NAMES, min(pushes, len(NAMES))):
        if items and rng.random() < changes:
            item = rng.choice(items)
        else:
            items.append(item := fresh)
            held += 1
        operations.append(Operation("push", (item, rng.randint(1, pushes)) if priorities else (item,)))
        while held and not fill_first and rng.random() < 0.5:
            name = rng.choice(["pop", "pop", "peek", "len", *(["contains"] if priorities else [])])
            item = rng.choice(items)
            operations.append(Operation(name, (item,) if name == "contains" else ()))
            held -= name == "pop"
    return (*operations, *[Operation("pop")] * held, Operation("len"))


def traps(rng: Random, group: str = "") -> Iterator[Operations]:
    """A case for each well-known mistake of one group, so that catching it does not depend on luck."""
    if group not in EXAMPLES:
        raise ValueError(f"`group` is {group!r}; {suggestion(group, filter(None, EXAMPLES))}")
    for operations in EXAMPLES[group]:
        names: dict[Any, Any] = dict(zip("ABCD", sorted(rng.sample(NAMES, 4)), strict=True))
        scale = rng.choice([1, 3, 5, 7, 9])
        yield tuple(each._replace(arguments=_disguised(each.arguments, names, scale)) for each in operations)


def _disguised(arguments: tuple[Any, ...], names: dict[Any, Any], scale: int) -> tuple[Any, ...]:
    return (*(names.get(item, item) for item in arguments[:1]), *(each * scale for each in arguments[1:]))
