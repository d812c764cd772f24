"""No α or β is passed: a cut compares with the running values of all the opponent's ancestors."""

import math
import operator
from collections import defaultdict
from typing import Any


def minimax(game: Any, state: Any) -> tuple[float, Any]:
    # The whole tree is listed level by level and then backed up, so leaves are read in no depth-first order.
    nodes: list[tuple[Any, int, Any]] = [(state, -1, None)]
    for index, (position, _, _) in enumerate(nodes):
        if not game.is_over(position):
            nodes.extend((game.play(position, move), index, move) for move in game.moves(position))
    heard: dict[int, list[tuple[float, Any]]] = defaultdict(list)
    for index in reversed(range(len(nodes))):
        position, parent, move = nodes[index]
        options = heard.pop(index, None) or [(game.utility(position), None)]
        best = (max if game.max_to_move(position) else min)(options, key=operator.itemgetter(0))
        heard[parent].append((best[0], move))
    return best


def alpha_beta(game: Any, state: Any, above: tuple[float, ...] = ()) -> tuple[float, Any]:
    if game.is_over(state):
        return game.utility(state), None
    sign = 1 if game.max_to_move(state) else -1
    running, pick = -sign * math.inf, None
    for move in game.moves(state):
        value = alpha_beta(game, game.play(state, move), (running, *above))[0]
        if pick is None or sign * value > sign * running:
            running, pick = value, move
        if any(sign * running >= sign * rival for rival in above[::2]):
            break
    return running, pick
