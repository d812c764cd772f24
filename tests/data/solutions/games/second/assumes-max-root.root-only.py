"""Minimax has a root loop that only maximises."""


def value(game, state):
    if game.is_over(state):
        return game.utility(state)
    values = [value(game, game.play(state, move)) for move in game.moves(state)]
    return max(values) if game.max_to_move(state) else min(values)


def minimax(game, state):
    if game.is_over(state):
        return game.utility(state), None
    return max((value(game, game.play(state, move)), move) for move in game.moves(state))
