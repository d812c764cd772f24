"""Picks the best move, then searches it again for its value, at every level."""


def minimax(game, state):
    if game.is_over(state):
        return game.utility(state), None
    pick = max if game.max_to_move(state) else min
    move = pick(game.moves(state), key=lambda move: minimax(game, game.play(state, move))[0])
    return minimax(game, game.play(state, move))[0], move
