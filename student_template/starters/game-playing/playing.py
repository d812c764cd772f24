"""Ways to play a game that is too large to search in full. Replace each `raise NotImplementedError`.

A game offers:

    game.max_to_move(state)    True on MAX's turn, False on MIN's; either may move first
    game.moves(state)          the legal moves, as a list
    game.play(state, move)     the state that a move leads to
    game.is_over(state)        whether the game has ended
    game.utility(state)        what a finished game is worth to MAX

Each search returns (value, move): the value of `state` for MAX, and a move that achieves it. The move is None
where the game is over or `depth` is 0.

A tic-tac-toe board is nine characters in reading order, such as "X...O....", and a move is a square from 0
to 8. `searchlab.tictactoe` has the game, and `LINES`, the eight lines of three squares.
"""

from collections.abc import Callable

from searchlab.protocols import Game, M, S
from searchlab.tictactoe import Board, Square

Evaluation = Callable[[S], float]


def memoised_minimax(game: Game[S, M], state: S) -> tuple[float, M | None]:
    """Search to the end of the game, but never search one position twice."""
    raise NotImplementedError


def distinct_moves(board: Board) -> list[Square]:
    """One legal move from each group of moves that lead to rotations or reflections of one board."""
    raise NotImplementedError


def line_score(board: Board) -> int:
    """(3 X₂ + X₁) − (3 O₂ + O₁), where Xₙ counts the lines with exactly n X and no O."""
    raise NotImplementedError


def open_lines(board: Board, player: str) -> int:
    """The lines that are open for `player`, "X" or "O", less those that are open for the opponent."""
    raise NotImplementedError


def limited_minimax(
    game: Game[S, M], state: S, depth: int, evaluate: Evaluation[S]
) -> tuple[float, M | None]:
    """Look `depth` moves ahead. A finished game is worth its utility, and any other leaf `evaluate(leaf)`."""
    raise NotImplementedError


def limited_alpha_beta(
    game: Game[S, M], state: S, depth: int, evaluate: Evaluation[S]
) -> tuple[float, M | None]:
    """Find the same value without reading the leaves that cannot change it. Take the moves as given."""
    raise NotImplementedError


def ordered_alpha_beta(
    game: Game[S, M], state: S, depth: int, evaluate: Evaluation[S], guess: Evaluation[S]
) -> tuple[float, M | None]:
    """The same, but try first the move that leads to the best `guess` for the player to move."""
    raise NotImplementedError
