"""Right inside, and turned round at the end."""


def worth(game, state):
    if game.is_over(state):
        return game.utility(state), None
    pairs = [(worth(game, game.play(state, move))[0], move) for move in game.moves(state)]
    return (max if game.max_to_move(state) else min)(pairs, key=lambda pair: pair[0])


def minimax(game, state):
    return worth(game, state)[::-1]
