import pytest

from searchlab.sliding import SlidingPuzzle


def test_the_eight_puzzle_has_the_published_size_and_deepest_states():
    puzzle = SlidingPuzzle((1, 2, 3, 4, 5, 6, 7, 8, 0))
    seen, levels = {puzzle.goal}, [{puzzle.goal}]
    while level := {after for state in levels[-1] for after, _ in puzzle.successors(state)} - seen:
        seen |= level
        levels.append(level)
    assert (len(seen), len(levels) - 1) == (181_440, 31)
    assert levels[-1] == {(8, 6, 7, 2, 5, 4, 3, 0, 1), (6, 4, 7, 8, 5, 0, 3, 2, 1)}


def test_the_blank_does_not_wrap_round_a_board_that_is_not_square():
    puzzle = SlidingPuzzle((1, 2, 0, 3, 4, 5), width=3)
    assert puzzle.successors(puzzle.start) == [((1, 2, 5, 3, 4, 0), 1), ((1, 0, 2, 3, 4, 5), 1)]
    assert puzzle.draw(puzzle.start) == "1 2 .\n3 4 5"


@pytest.mark.parametrize(
    "arguments",
    [
        ((),),
        ((1, 1, 2, 0),),
        ((1, 2, 3, 0), (0, 1, 2)),
        (range(6),),
        (range(6), None, 4),
        (range(4), None, 4),
    ],
)
def test_a_board_that_cannot_exist_is_refused(arguments):
    with pytest.raises(ValueError, match=r"once|width"):
        SlidingPuzzle(*arguments)
