from collections import Counter

import pytest

from searchlab.tictactoe import TicTacToe

GAME = TicTacToe()


def test_the_positions_and_endings_are_the_published_ones():
    boards, level = set(), {GAME.start}
    while level:
        boards |= level
        level = {GAME.play(board, move) for board in level for move in GAME.moves(board)}
    assert len(boards) == 5478
    assert Counter(map(GAME.utility, filter(GAME.is_over, boards))) == {1: 626, -1: 316, 0: 16}


def test_x_is_max_and_moves_first():
    board = GAME.play(GAME.start, 4)
    assert (GAME.max_to_move(GAME.start), GAME.max_to_move(board)) == (True, False)
    assert GAME.play(board, 0) == "O...X...."


def test_the_moves_are_the_empty_squares_in_reading_order():
    assert GAME.moves("X.O.X...O") == [1, 3, 5, 6, 7]


@pytest.mark.parametrize("board", ["", "X" + "." * 9, "XX.......", "O........", "X...0...."])
def test_an_impossible_start_is_refused(board):
    with pytest.raises(ValueError, match="not a board"):
        TicTacToe(board)


@pytest.mark.parametrize("move", [0, -1, 9, None])
def test_a_move_to_no_empty_square_is_refused(move):
    with pytest.raises(ValueError, match="not a move"):
        GAME.play("X........", move)


def test_an_unfinished_game_has_no_utility():
    with pytest.raises(ValueError, match="not over"):
        GAME.utility(GAME.start)


@pytest.mark.parametrize("board", ["XXXOOO...", "OOOXX.XX."])
def test_a_board_played_on_after_a_win_is_refused(board):
    with pytest.raises(ValueError, match="had won"):
        TicTacToe(board)
