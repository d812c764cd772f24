"""Your descent heads for the best leaf, but a greedy descent cannot see that far.

Hint: Which scores may it look at when it chooses a child?
"""

from typing import Any


def descent(tree: Any, best: Any) -> Any:
    score, children = tree
    ways = [descent(child, best) for child in children]
    return [score, *best(ways, key=lambda way: way[-1], default=[])]
