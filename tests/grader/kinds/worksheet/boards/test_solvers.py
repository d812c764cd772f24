import pytest

from tests.grader.kinds.worksheet.outsider import boards
from tests.grader.kinds.worksheet.posing import posed


def test_the_centre_is_the_best_opening_and_three_openings_are_distinct():
    paper = posed("tictactoe-move", board=".../.../...")
    assert paper.solutions["q"] == "5"
    assert (
        paper.result("2").failure.fact
        == "After the best reply, square 2 is worth -2 and square 5 is worth 1."
    )
    assert posed("distinct-moves", board=".../.../...").solutions["q"] == "1, 2, 5"


@pytest.mark.parametrize(
    "options",
    [*({"marks": marks} for marks in range(1, 6)), {"board": "XX./OO./..."}, {"board": "XX./O../..."}],
)
def test_every_best_move_is_right_and_no_other(options):
    for student in "abc":
        paper = posed("tictactoe-move", student, **options)
        assert [move for move in range(1, 10) if paper.credit(move)] == boards.best_moves(paper.given["q"])


@pytest.mark.parametrize("marks", range(1, 6))
def test_any_one_move_from_each_group_is_right_and_every_move_earns_nothing(marks):
    for student in "abcdef":
        paper = posed("distinct-moves", student, marks=marks)
        empty = [at + 1 for at, mark in enumerate(paper.given["q"]["board"]) if mark == "."]
        assert paper.credit(boards.distinct_moves(paper.given["q"])) == 1
        assert paper.credit(empty) == 0


def test_a_row_and_column_are_not_taken_for_two_squares():
    assert (
        "not its row and column" in posed("distinct-moves", board=".../.../...").result("(1, 2)").failure.fact
    )
