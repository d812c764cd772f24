"""Two ways to choose a move. Replace each `raise NotImplementedError` with your code.

A game offers:

    game.max_to_move(state)    True on MAX's turn, False on MIN's; either may move first
    game.moves(state)          the legal moves, as a list
    game.play(state, move)     the state that a move leads to
    game.is_over(state)        whether the game has ended
    game.utility(state)        what a finished game is worth to MAX; it may be any number, however large

To *read* a leaf is to call `utility` on it. Your code is marked on what it returns and on the leaves that it
reads, so read a leaf only when you need its value.

Each function returns (value, move): the value of `state` for MAX when both play their best, and a move that
achieves it. Where the game is over, the move is None. You may add functions and files.
"""

from searchlab.protocols import Game, M, S


def minimax(game: Game[S, M], state: S) -> tuple[float, M | None]:
    """Look at every way in which the game can go. MAX takes the greatest value, and MIN the least."""
    raise NotImplementedError


def alpha_beta(game: Game[S, M], state: S) -> tuple[float, M | None]:
    """Find the same value as minimax, without reading the leaves that cannot change it.

    α is the value that MAX is already sure of on the way to a state, and β the value that MIN is sure of.
    The handout says when to cut, and in which order to try the moves.
    """
    raise NotImplementedError
