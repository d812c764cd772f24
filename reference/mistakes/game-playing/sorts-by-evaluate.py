"""Your search sorts the moves by `evaluate`, which reads the very leaves that sorting was meant to save.

Hint: Which of your two functions is free to call?
"""

from typing import Any

_ordered = globals()["ordered_alpha_beta"]


def ordered_alpha_beta(game: Any, state: Any, depth: int, evaluate: Any, guess: Any) -> Any:
    return _ordered(game, state, depth, evaluate, evaluate)
