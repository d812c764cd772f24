"""Smaller arguments for a function. Only what is sure to keep them of the same form is taken away."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random
from typing import Any

from grader.kinds.answer.argument_pictures import pictures
from grader.kinds.answer.arguments import Arguments

Values = tuple[Any, ...]
Step = Callable[..., Iterator[Values]]

WALKS = 24
KEPT_OF_A_WALK = 8
LONGEST_SEQUENCE = 200


def smaller_arguments(form: str, cases: Sequence[Arguments], is_checked: bool = False) -> list[Arguments]:
    """The last few cases of some walks, each of which takes one part after another from a case.

    A checker tells a case that the task does not allow, by refusing the reference's result. So where a
    task `is_checked`, any argument may lose any item.
    """
    step = STEPS.get(form) or (_any_item if is_checked else _sequence_step([case.values for case in cases]))
    starts = [case.values for case in cases if not form or pictures(form, case.values)]
    if step is None or not starts:
        return []
    rng, found = Random(1), dict[str, Arguments]()
    for _ in range(WALKS):
        walk = [rng.choice(starts)]
        while choices := list(step(*walk[-1])):
            walk.append(rng.choice(choices))
        found |= {repr(values): Arguments(values) for values in walk[-KEPT_OF_A_WALK:]}
    return list(found.values())


def _without(items: Any, place: int) -> Any:
    return items[:place] + items[place + 1 :]


def _edge_list(nodes: Any, edges: Any, *rest: Any) -> Iterator[Values]:
    if not isinstance(nodes, list | tuple) or not isinstance(edges, list | tuple):
        return
    for place, node in enumerate(nodes):
        if len(nodes) > 1:
            yield _without(nodes, place), type(edges)(edge for edge in edges if node not in edge), *rest


def _weighted_graph(graph: Any, *rest: Any) -> Iterator[Values]:
    for node in graph:
        if node not in rest and len(graph) > 1:
            kept = {
                source: type(steps)(step for step in steps if step[0] != node)
                for source, steps in graph.items()
                if source != node
            }
            yield kept, *rest


def _nested_tree(tree: Any, *rest: Any) -> Iterator[Values]:
    """Takes away one leaf."""
    label, children = tree
    for place, child in enumerate(children):
        for (smaller,) in _nested_tree(child):
            changed = type(children)([*children[:place], smaller, *children[place + 1 :]])
            yield type(tree)([label, changed]), *rest
        if not child[1]:
            yield type(tree)([label, _without(children, place)]), *rest


STEPS: dict[str, Step] = {
    "edge-list": _edge_list,
    "weighted-graph": _weighted_graph,
    "nested-tree": _nested_tree,
}


def _any_item(*values: Any) -> Iterator[Values]:
    for place, value in enumerate(values):
        if isinstance(value, list | tuple | str | dict | set) and 1 < len(value) <= LONGEST_SEQUENCE:
            items = (
                list(value.items())
                if isinstance(value, dict)
                else sorted(value, key=repr)
                if isinstance(value, set)
                else value
            )
            for gone in range(len(items)):
                yield *values[:place], type(value)(_without(items, gone)), *values[place + 1 :]


def _sequence_step(cases: Sequence[Values]) -> Step | None:
    """For a function of one flat list or text, which is never made shorter than a case has it.

    Beside another argument, which might be an index into it, no part of it can be taken away safely.
    """
    if cases and all(len(values) == 1 and _is_flat(values[0]) for values in cases):
        return partial(_shorter, min(len(values[0]) for values in cases))
    return None


def _is_flat(value: Any) -> bool:
    is_sequence = isinstance(value, list | tuple | str) and len(value) <= LONGEST_SEQUENCE
    return is_sequence and all(isinstance(item, int | float | str) for item in value)


def _shorter(shortest: int, items: Any) -> Iterator[Values]:
    if len(items) > shortest:
        yield from ((_without(items, place),) for place in range(len(items)))
