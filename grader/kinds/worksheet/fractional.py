"""Numbers that need not be whole: how an author gives them, and how they are shown and compared."""

import math
from fractions import Fraction
from typing import Annotated, Any

from pydantic import BeforeValidator

from grader.text import number

LARGEST = 10**6
ROUNDING = 0.005
FORM = "A value may be written like `9/2` or `4.5`. Round a long decimal to two places or more."


def amount(given: Any) -> float:
    """A number from assignment.toml, where a fraction is text such as "1/3"."""
    if isinstance(given, str) and given.count("/") == 1:
        numerator, denominator = map(float, given.split("/"))
        given = numerator / denominator if denominator else math.nan
    if type(given) not in (int, float) or not abs(given) < LARGEST:
        raise ValueError('give a number of up to six digits before the point, like 4, 4.5 or "9/2"')
    return int(given) if given == int(given) else float(given)


Amount = Annotated[int | float, BeforeValidator(amount)]


def written(value: float) -> str:
    """As a short decimal if that is exact, and otherwise as a fraction if one is."""
    if not math.isfinite(value) or _is_same(round(value, 4), value):
        return number(round(value, 4))
    fraction = Fraction(value).limit_denominator(10_000)
    return str(fraction) if _is_same(float(fraction), value) else f"{value:.12f}".rstrip("0")


def leeway(right: float) -> float:
    """How far off an answer may be: only a value with more than two decimals may be rounded."""
    if not math.isfinite(right) or _is_same(round(right, 2), right):
        return 1e-9
    return ROUNDING + 1e-9


def matches(given: float | None, right: float) -> bool:
    return given is not None and (given == right or abs(given - right) <= leeway(right))


def with_leeway(right: dict[str, float]) -> list[tuple[str, str, float]]:
    """For a practice page: each name, its value, and how far off an answer may be."""
    return [(name, repr(value), leeway(value)) for name, value in right.items()]


def _is_same(a: float, b: float) -> bool:
    return math.isclose(a, b, rel_tol=0, abs_tol=1e-9)
