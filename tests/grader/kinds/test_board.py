from random import Random

import pytest

from grader.assignment.loading import load_assignment
from grader.generators import boards
from grader.kinds.function import FunctionRun
from grader.kinds.registry import kind_of

PLAYING = load_assignment("game-playing")
KIND = next(kind_of(task, PLAYING) for task in PLAYING.tasks if task.id == "distinct_moves")


@pytest.mark.parametrize(
    ("board", "answer", "codes"),
    [
        (".........", [0, 1, 4], []),
        (".........", {"set": [4, 8, 3]}, []),
        (".........", [0, 1], ["missing-move"]),
        (".........", [0, 1, 4, 8], ["alike-moves"]),
        (".........", [0, 1, 4, 4], ["alike-moves"]),
        ("....X....", [0, 1, 4], ["illegal-move"]),
        ("....X....", [[0, 0], [0, 1]], ["illegal-move"]),
        ("XXXOO....", [], []),
        ("XXXOO....", [5], ["illegal-move"]),
        ("XXXOO....", None, ["not-moves"]),
    ],
)
def test_any_one_move_may_stand_for_its_group(board, answer, codes):
    verdict = KIND.judge(KIND.content((board,)), FunctionRun(answer=answer), None)
    assert [fault.code for fault in verdict.faults] == codes


def test_there_are_765_boards_to_sample_up_to_symmetry():
    assert len({*boards.sample(Random(0), 765)}) == 765
    with pytest.raises(ValueError, match="from 1 to 765"):
        [*boards.sample(Random(0), 766)]
