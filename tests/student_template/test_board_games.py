import pytest

from searchlab.checkers import Checkers, piece_score
from searchlab.othello import Othello, disc_score


def sequences(game, depth):
    """The number of sequences of 1, 2, ... moves from the start."""
    level, counts = [game.start], []
    for _ in range(depth):
        level = [game.play(state, move) for state in level for move in game.moves(state)]
        counts.append(len(level))
    return counts


def checkers(player, **pieces):
    squares = {square: piece for piece, squares in pieces.items() for square in squares}
    return "".join(squares.get(square, ".") for square in range(1, 33)), player


def test_othello_has_the_published_move_counts():
    assert sequences(Othello(), 6) == [4, 12, 56, 244, 1396, 8200]


def test_checkers_has_the_published_move_counts():
    assert sequences(Checkers(), 5) == [7, 49, 302, 1469, 7361]


def test_chess_has_the_published_move_counts():
    game = pytest.importorskip("searchlab.chessgame").Chess()
    assert sequences(game, 2) == [20, 400]
    replies = [
        game.play(game.play(game.start, a), b)
        for a in game.moves(game.start)
        for b in game.moves(game.play(game.start, a))
    ]
    assert sum(len(game.moves(state)) for state in replies) == 8902


def test_fools_mate_is_a_win_for_min_and_stalemate_a_draw():
    game = pytest.importorskip("searchlab.chessgame").Chess()
    state = game.start
    for move in ("f2f3", "e7e5", "g2g4", "d8h4"):
        state = game.play(state, move)
    assert (game.moves(state), game.utility(state)) == ([], -1000)
    assert game.utility("7k/5Q2/6K1/8/8/8/8/8 b - -") == 0


def test_the_shortest_game_of_othello_is_won_by_black():
    game = Othello()
    state = game.start
    for move in ("e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5", "c5"):
        state = game.play(state, move)
    assert (state[0].count("X"), game.moves(state), game.utility(state)) == (13, [], 1000)


def test_an_othello_player_with_no_square_passes():
    game, board = Othello(), "OX" + "." * 62
    assert game.moves((board, "X")) == ["pass"]
    assert game.moves(game.play((board, "X"), "pass")) == ["c1"]
    assert disc_score((board, "X")) == 3 - 20


def test_a_run_of_jumps_ends_when_the_man_is_crowned():
    game, state = Checkers(), checkers("b", b=[15], w=[18, 26, 27])
    assert game.moves(state) == ["15x22x31"]
    assert game.play(state, "15x22x31") == checkers("w", B=[31], w=[27])


def test_a_king_can_jump_round_to_its_own_square_and_win():
    game, state = Checkers(), checkers("w", W=[10], b=[14, 15, 22, 23])
    assert game.moves(state) == ["10x17x26x19x10", "10x19x26x17x10"]
    after = game.play(state, "10x17x26x19x10")
    assert (game.utility(after), piece_score(after), piece_score(game.start)) == (-1000, -20, 0)


@pytest.mark.parametrize(("game", "move"), [(Othello(), "a1"), (Othello(), "pass"), (Checkers(), "1-5")])
def test_an_illegal_move_is_refused(game, move):
    with pytest.raises(ValueError, match="is not a move"):
        game.play(game.start, move)
