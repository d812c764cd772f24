"""Both in alpha-beta."""


def max_value(game, state, alpha, beta):
    if game.is_over(state):
        return game.utility(state)
    v = float("-inf")
    for move in game.moves(state):
        v = max(v, min_value(game, game.play(state, move), alpha, beta))
        if v > beta:
            return v
        alpha = max(alpha, v)
    return v


def min_value(game, state, alpha, beta):
    if game.is_over(state):
        return game.utility(state)
    v = float("inf")
    for move in game.moves(state):
        v = min(v, max_value(game, game.play(state, move), alpha, beta))
        if v < alpha:
            return v
        beta = min(beta, v)
    return v


def alpha_beta(game, state):
    if game.is_over(state):
        return game.utility(state), None
    alpha, beta, choice = float("-inf"), float("inf"), None
    if game.max_to_move(state):
        for move in game.moves(state):
            score = min_value(game, game.play(state, move), float("-inf"), float("inf"))
            if score > alpha:
                alpha, choice = score, move
        return alpha, choice
    for move in game.moves(state):
        score = max_value(game, game.play(state, move), float("-inf"), float("inf"))
        if score < beta:
            beta, choice = score, move
    return beta, choice
