import pytest

from searchlab.sudoku import CELLS, Sudoku


def test_a_digit_rules_out_the_twenty_other_cells_of_its_row_column_and_box():
    sudoku = Sudoku("0" * 13 + "\r\n| 7 +-" + "." * 67)
    barred = {cell for cell in CELLS if not sudoku.allows(sudoku.grid, *cell, 7)}
    assert barred == {(r, c) for r, c in CELLS if r == 1 or c == 4 or (r < 3 and 3 <= c < 6)} - {(1, 4)}


@pytest.mark.parametrize(("text", "cause"), [("." * 80, "not 80"), ("x" * 81, "not 'x'")])
def test_a_bad_sudoku_is_refused_with_its_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        Sudoku(text)
