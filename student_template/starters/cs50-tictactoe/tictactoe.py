"""A tic-tac-toe player. Fill in the seven functions."""

X = "X"
O = "O"  # noqa: E741
EMPTY = None

Board = list[list[str | None]]
Move = tuple[int, int]


def initial_state() -> Board:
    return [[EMPTY] * 3 for _ in range(3)]


def player(board: Board) -> str:
    """Whose turn it is."""
    raise NotImplementedError


def actions(board: Board) -> set[Move]:
    """The free squares, as (row, column)."""
    raise NotImplementedError


def result(board: Board, action: Move) -> Board:
    """A new board, with the move made. Raises an exception if the move is illegal."""
    raise NotImplementedError


def winner(board: Board) -> str | None:
    """The player with three in a line, if there is one."""
    raise NotImplementedError


def terminal(board: Board) -> bool:
    """Whether the game is over."""
    raise NotImplementedError


def utility(board: Board) -> int:
    """What a finished game is worth to X: 1, 0 or -1."""
    raise NotImplementedError


def minimax(board: Board) -> Move | None:
    """A best move for the player whose turn it is, or None if the game is over."""
    raise NotImplementedError
