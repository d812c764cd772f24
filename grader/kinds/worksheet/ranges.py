"""Sets of whole numbers, read from inequalities, intervals or words."""

import math
import operator
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from grader.kinds.worksheet.parsing import NOTHING, NUMBER, Unreadable, bare, quoted, value
from grader.text import number

Span = tuple[float, float]

EVERYTHING = frozenset({"all", "any", "always", "all values", "any value", "every value"})
COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq}
SPELLINGS = (
    (r"\bis\b|^\w+ ?(?:∈|in\b)|\bwhen\b|\bif\b", " "),
    (r"=>|> =|\bat least\b|\b(?:greater|more) than or equal to\b", ">="),
    (r"=<|< =|\bat most\b|\bless than or equal to\b", "<="),
    (r"\b(?:greater|more) than\b|\babove\b", ">"),
    (r"\bless than\b|\bbelow\b", "<"),
    (r"==", "="),
    (rf"({NUMBER}) or (?:more|greater|higher)\b", r">= \1"),
    (rf"({NUMBER}) or (?:less|lower)\b", r"<= \1"),
    (rf"(?:\bfrom )?({NUMBER}) ?(?:\.\.\.?|\bto\b) ?({NUMBER})", r"[\1, \2]"),
)
UNION = re.compile(r"\bor\b|∪|(?<=[\])]) ?u ?(?=[\[(])")
CONJUNCTION = re.compile(r"(?:\band\b|&|∧|[,;] ?)+")
INTERVAL = re.compile(rf"(?:[a-z]\w* ?=? ?)?([\[\](]) ?({NUMBER}) ?[,;] ?({NUMBER}) ?([\[\])])")


@dataclass(frozen=True)
class Range:
    spans: tuple[Span, ...]
    """In order and apart, with both ends included."""

    @staticmethod
    def of(spans: Iterable[Span]) -> "Range":
        merged: list[Span] = []
        for low, high in sorted(spans):
            if low > high or low == math.inf or high == -math.inf:
                continue
            if merged and low <= merged[-1][1] + 1:
                merged[-1] = (merged[-1][0], max(high, merged[-1][1]))
            else:
                merged.append((low, high))
        return Range(tuple(merged))

    @staticmethod
    def where(holds: Callable[[float], bool], landmarks: Iterable[float]) -> "Range":
        """The whole numbers that pass a test whose outcome changes only at the landmarks."""
        return Range.of(span for span in pieces(landmarks) if holds(member(span)))

    def __contains__(self, whole: float) -> bool:
        return any(low <= whole <= high for low, high in self.spans)

    @property
    def ends(self) -> list[float]:
        return [end for span in self.spans for end in span if math.isfinite(end)]

    def opposite(self) -> "Range":
        return Range.where(lambda whole: whole not in self, self.ends)

    def written(self, unknown: str) -> str:
        return " or ".join(_written(span, unknown) for span in self.spans) or "none"


def pieces(landmarks: Iterable[float]) -> list[Span]:
    """The whole numbers, split into each landmark and the stretches between them."""
    found: list[Span] = []
    low = -math.inf
    for point in sorted({math.floor(landmark) for landmark in landmarks if math.isfinite(landmark)}):
        found += [(low, point - 1), (point, point)] if low < point else [(point, point)]
        low = point + 1
    return [*found, (low, math.inf)]


def member(span: Span) -> float:
    return next((end for end in span if math.isfinite(end)), 0)


def _written(span: Span, unknown: str) -> str:
    low, high = map(number, span)
    if span == (-math.inf, math.inf):
        return "all"
    if low == high:
        return f"{unknown} = {low}"
    if math.isinf(span[0]):
        return f"{unknown} <= {high}"
    return f"{unknown} >= {low}" if math.isinf(span[1]) else f"{low} <= {unknown} <= {high}"


def read_range(text: str) -> Range:
    if bare(text) in NOTHING | {"never"}:
        return Range(())
    if bare(text) in EVERYTHING:
        return Range(((-math.inf, math.inf),))
    spelt = text.lower().rstrip(". ")
    for pattern, replacement in SPELLINGS:
        spelt = re.sub(pattern, replacement, spelt)
    try:
        parts = [_part(" ".join(part.split())) for part in UNION.split(spelt)]
    except Unreadable:
        raise Unreadable(f"{quoted(text)} is not a range; write it like `X >= 4` or `[2, 5]`") from None
    return Range.of(span for part in parts for span in part.spans)


def _part(text: str) -> Range:
    """One interval, or inequalities that must all hold."""
    if found := INTERVAL.fullmatch(text):
        opening, low, high, closing = found.groups()
        tests = [
            (">=" if opening == "[" else ">", value(low)),
            ("<=" if closing == "]" else "<", value(high)),
        ]
    else:
        chains = [bare(chain) for chain in CONJUNCTION.split(text)]
        tests = [test for chain in chains if chain or len(chains) == 1 for test in _tests(chain)]
    if not tests or (len(tests) > 1 and any(sign == "=" for sign, _ in tests)):
        raise Unreadable
    return Range.where(
        lambda whole: all(COMPARISONS[sign](whole, limit) for sign, limit in tests),
        [limit for _, limit in tests],
    )


def _tests(chain: str) -> list[tuple[str, float]]:
    """`2 < X <= 5` as comparisons that have the unknown on their left."""
    terms = [term.strip() for term in re.split(r"([<>]=?|=)", chain)]
    if len(terms) == 1:
        return [("=", value(chain))]
    tests = []
    for left, sign, right in zip(terms[:-1:2], terms[1::2], terms[2::2], strict=True):
        if _is_unknown(left):
            tests.append((sign, value(right)))
        elif right and _is_unknown(right):
            tests.append((sign.translate(str.maketrans("<>", "><")), value(left)))
        else:
            raise Unreadable
    return tests


def _is_unknown(term: str) -> bool:
    """There is only one unknown, so any name will do, or none."""
    return bool(re.fullmatch(r"|[a-z]\w*", term)) and not re.fullmatch(NUMBER, term)
