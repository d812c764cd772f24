from itertools import product

from searchlab.queens import Board, Queens


def test_five_queens_have_the_ten_published_solutions_for_both_kinds_of_search():
    states = list(product(range(5), repeat=5))
    free = [state for state in states if Queens(5).cost(state) == 0]
    allowed = [state for state in states if all(Board(5).allows(state[:row], state[row]) for row in range(5))]
    assert len(free) == 10
    assert allowed == free


def test_the_textbook_board_has_seventeen_attacks_and_its_best_move_leaves_twelve():
    problem, state = Queens(8), (4, 5, 6, 3, 4, 5, 6, 5)
    assert problem.cost(state) == 17
    assert len(set(problem.neighbours(state))) == 56
    assert min(map(problem.cost, problem.neighbours(state))) == 12


def test_a_blocked_square_takes_no_queen_and_stops_no_attack():
    board = Board(5, blocked=[(1, 1)])
    assert not board.allows([0, 4], 2)
    assert not board.allows([3], 1)
    assert board.allows([3], 0)
