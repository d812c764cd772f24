"""Othello. A state is 64 characters in reading order, and the player to move. X is black, MAX, and starts."""

Position = tuple[str, str]

WIN = 1000
PASS = "pass"
OTHER = {"X": "O", "O": "X"}
SQUARES = {f"{file}{row + 1}": 8 * row + column for row in range(8) for column, file in enumerate("abcdefgh")}
WAYS = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1) if down or across]
RAYS = [
    [
        [
            8 * (row + down * step) + column + across * step
            for step in range(1, 8)
            if 0 <= row + down * step < 8 and 0 <= column + across * step < 8
        ]
        for down, across in WAYS
    ]
    for row in range(8)
    for column in range(8)
]
WORTH = [(1, 3, 20)[(row in (0, 7)) + (column in (0, 7))] for row in range(8) for column in range(8)]


def disc_score(state: Position) -> float:
    """X's discs less O's, counting 20 in a corner, 3 on an edge and 1 elsewhere."""
    return sum(
        worth if disc == "X" else -worth for worth, disc in zip(WORTH, state[0], strict=True) if disc != "."
    )


def flipped(board: str, player: str, square: int) -> list[int]:
    """The discs that turn over if the player takes this empty square."""
    turned: list[int] = []
    other = OTHER[player]
    for ray in RAYS[square]:
        for count, reached in enumerate(ray):
            if board[reached] != other:
                if count and board[reached] == player:
                    turned += ray[:count]
                break
    return turned


def can_move(board: str, player: str) -> bool:
    return any(disc == "." and flipped(board, player, square) for square, disc in enumerate(board))


class Othello:
    """A move is a square, such as "d3". A player with no square must play "pass", so turns alternate."""

    start: Position = ("." * 27 + "OX......XO" + "." * 27, "X")

    def max_to_move(self, state: Position) -> bool:
        return state[1] == "X"

    def moves(self, state: Position) -> list[str]:
        board, player = state
        squares = [name for name, at in SQUARES.items() if board[at] == "." and flipped(board, player, at)]
        return squares or ([PASS] if can_move(board, OTHER[player]) else [])

    def play(self, state: Position, move: str) -> Position:
        board, player = state
        if move == PASS and self.moves(state) == [PASS]:
            return board, OTHER[player]
        square = SQUARES.get(move)
        if square is None or board[square] != "." or not (turned := flipped(board, player, square)):
            raise ValueError(f"{move!r} is not a move at {state!r}")
        discs = list(board)
        for each in (square, *turned):
            discs[each] = player
        return "".join(discs), OTHER[player]

    def is_over(self, state: Position) -> bool:
        return not can_move(*state) and not can_move(state[0], OTHER[state[1]])

    def utility(self, state: Position) -> float:
        if not self.is_over(state):
            raise ValueError(f"{state!r} has no utility: the game is not over there")
        lead = state[0].count("X") - state[0].count("O")
        return WIN * ((lead > 0) - (lead < 0))

    def draw(self, state: Position) -> str:
        return "\n".join(" ".join(state[0][first : first + 8]) for first in range(0, 64, 8))
