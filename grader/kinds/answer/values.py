"""Compares the plain values that functions return."""

import math
from collections.abc import Set
from typing import Any

from grader.kinds.returned import shown
from grader.sandbox.inside.plain import Opaque


def same(answer: Any, expected: Any, tolerance: float) -> bool:
    """Equality, except that a list may stand for a tuple, and floats may differ by rounding."""
    match expected:
        case list() | tuple():
            fits = isinstance(answer, list | tuple) and len(answer) == len(expected)
            return fits and all(same(*pair, tolerance) for pair in zip(answer, expected, strict=True))
        case dict():
            fits = isinstance(answer, dict) and answer.keys() == expected.keys()
            return fits and all(same(answer[key], expected[key], tolerance) for key in expected)
        case int() | float() if isinstance(answer, int | float) and float in (type(answer), type(expected)):
            try:
                close = math.isclose(answer, expected, rel_tol=tolerance, abs_tol=tolerance)
                return close or (math.isnan(answer) and math.isnan(expected))
            except OverflowError:
                return False
        case _:
            return bool(answer == expected) and isinstance(answer, Opaque) == isinstance(expected, Opaque)


def first_difference(answer: Any, expected: Any, tolerance: float) -> str:
    """A sentence to follow the two results, where they are collections of one sort."""
    if isinstance(answer, list | tuple) and isinstance(expected, list | tuple):
        answer, expected = dict(enumerate(answer)), dict(enumerate(expected))
    if isinstance(answer, dict) and isinstance(expected, dict):
        for key in expected | answer:
            if key not in answer or key not in expected or not same(answer[key], expected[key], tolerance):
                yours, right = (
                    f"`{shown(each[key])}`" if key in each else "nothing" for each in (answer, expected)
                )
                return f" At `[{shown(key)}]` yours has {yours}, and it should have {right}."
    return ""


def same_items(answer: list[Any], expected: list[Any], tolerance: float) -> bool:
    """Whether the items are the `same`, in any order."""
    if len(answer) != len(expected):
        return False
    unmatched = sorted(answer, key=canonical)
    for item in sorted(expected, key=canonical):
        match = next((place for place, other in enumerate(unmatched) if same(other, item, tolerance)), None)
        if match is None:
            return False
        del unmatched[match]
    return True


def canonical(value: Any, ordered: bool = True) -> str:
    """Text that two equal results share."""
    if isinstance(value, dict):
        return canonical(list(value.items()), ordered=False)
    if isinstance(value, list | tuple | Set):
        items = [canonical(item) for item in value]
        return f"[{', '.join(items if ordered and not isinstance(value, Set) else sorted(items))}]"
    small = isinstance(value, float) or (isinstance(value, int) and abs(value) < 1e9)
    return f"{value:.9g}" if small else repr(value)
