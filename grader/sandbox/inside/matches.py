"""How a match of many games is scored, and when it has gone on long enough. Player and referee share this."""

import math
from collections.abc import Sequence
from typing import NamedTuple

ROUND = 10
"""Games between two looks at the results."""
SETTLED = 1.8
"""Standard errors between the results and a step, at which more games are unlikely to change it."""
MOVES_A_GAME = 150
"""A match whose games are longer than this has fewer of them, so that a dawdler costs no more time."""


class Result(NamedTuple):
    won: bool
    score: int
    moves: int


class Step(NamedTuple):
    measure: str
    """`wins`, in per cent, or `score`."""
    least: int

    def lead(self, results: Sequence[Result]) -> float:
        """By how many standard errors the results are above this step. It is met at 0."""
        count = len(results)
        if self.measure == "wins":
            surplus = 100 * sum(each.won for each in results) - self.least * count
            return surplus / max(1, math.sqrt(count * self.least * (100 - self.least)))
        kept = counted_scores(results)
        winsorised = [kept[0]] * (count - len(kept)) + kept
        middle = sum(winsorised) / count
        spread = math.sqrt(sum((score - middle) ** 2 for score in winsorised))
        return (sum(kept) - self.least * len(kept)) / max(1, spread)


def counted_scores(results: Sequence[Result]) -> list[int]:
    """All but the worst tenth, the lowest first. A rare loss is for the steps of wins to judge."""
    return sorted(each.score for each in results)[len(results) // 10 :]


def is_over(results: Sequence[Result], steps: Sequence[Step], most_games: int) -> bool:
    if len(results) == most_games:
        return True
    if not results or len(results) % ROUND:
        return False
    is_long = sum(each.moves for each in results) >= MOVES_A_GAME * most_games
    return is_long or all(abs(step.lead(results)) >= SETTLED for step in steps)
