"""An off-by-one error leaves out the last of several moves."""


def minimax(game, state):
    if game.is_over(state):
        return game.utility(state), None
    scores = {
        move: minimax(game, game.play(state, move))[0] for move in game.moves(state)[:-1] or game.moves(state)
    }
    pick = max if game.max_to_move(state) else min
    move = pick(scores, key=scores.get)
    return scores[move], move
