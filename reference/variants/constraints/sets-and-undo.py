"""Places a queen in each column rather than each row, with sets that it updates and restores."""

from searchlab.queens import Board


class Search:
    def __init__(self, board: Board, stop_at_first: bool) -> None:
        self.board, self.stop_at_first = board, stop_at_first
        self.taken: set[tuple[str, int]] = set()
        self.columns = [-1] * board.size
        self.count = 0

    def place(self, column: int) -> bool:
        if column == self.board.size:
            self.count += 1
            return self.stop_at_first
        for row in range(self.board.size):
            lines = {("row", row), ("up", row + column), ("down", row - column)}
            if (row, column) in self.board.blocked or lines & self.taken:
                continue
            self.taken |= lines
            self.columns[row] = column
            if self.place(column + 1):
                return True
            self.taken -= lines
        return False


def solve_queens(board: Board) -> list[int] | None:
    search = Search(board, stop_at_first=True)
    return search.columns if search.place(0) else None


def count_queens(board: Board) -> int:
    search = Search(board, stop_at_first=False)
    search.place(0)
    return search.count
