"""A tic-tac-toe player that never loses."""

X = "X"
O = "O"  # noqa: E741
EMPTY = None

Board = list[list[str | None]]
Move = tuple[int, int]


def initial_state() -> Board:
    return [[EMPTY] * 3 for _ in range(3)]


def player(board: Board) -> str:
    """Whose turn it is."""
    return X if len(actions(board)) % 2 else O


def actions(board: Board) -> set[Move]:
    """The free squares, as (row, column)."""
    return {(row, column) for row in range(3) for column in range(3) if board[row][column] is EMPTY}


def result(board: Board, action: Move) -> Board:
    """A new board, with the move made. Raises an exception if the move is illegal."""
    if action not in actions(board):
        raise ValueError(f"{action} is not a free square")
    after = [row.copy() for row in board]
    after[action[0]][action[1]] = player(board)
    return after


def winner(board: Board) -> str | None:
    """The player with three in a line, if there is one."""
    diagonals = [[board[n][n] for n in range(3)], [board[n][2 - n] for n in range(3)]]
    columns = [[row[n] for row in board] for n in range(3)]
    for first, second, third in board + columns + diagonals:
        if first is not EMPTY and first == second == third:
            return first
    return None


def terminal(board: Board) -> bool:
    """Whether the game is over."""
    return winner(board) is not None or not actions(board)


def utility(board: Board) -> int:
    """What a finished game is worth to X: 1, 0 or -1."""
    return {X: 1, O: -1, None: 0}[winner(board)]


def minimax(board: Board) -> Move | None:
    """A best move for the player whose turn it is, or None if the game is over."""
    if terminal(board):
        return None
    best = max if player(board) == X else min
    return best(sorted(actions(board)), key=lambda action: value(result(board, action)))


values: dict[str, int] = {}


def value(board: Board) -> int:
    """What a position is worth to X with best play. Many orders of moves lead to one, so it is kept."""
    if (key := str(board)) not in values:
        if terminal(board):
            values[key] = utility(board)
        else:
            best = max if player(board) == X else min
            values[key] = best(value(result(board, action)) for action in actions(board))
    return values[key]
