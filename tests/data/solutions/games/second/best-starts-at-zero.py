"""Both players start from 0."""


def minimax(game, state):
    if game.is_over(state):
        return game.utility(state), None
    sign = 1 if game.max_to_move(state) else -1
    best, choice = 0, game.moves(state)[0]
    for move in game.moves(state):
        value = minimax(game, game.play(state, move))[0]
        if sign * value > sign * best:
            best, choice = value, move
    return best, choice
