"""The value is right, but the move is the worst."""


def minimax(game, state):
    if game.is_over(state):
        return game.utility(state), None
    scores = {move: minimax(game, game.play(state, move))[0] for move in game.moves(state)}
    ranked = sorted(scores, key=scores.get, reverse=game.max_to_move(state))
    return scores[ranked[0]], ranked[-1]
