import pytest

from grader.assignment.loading import load_assignment
from grader.errors import InputError
from grader.kinds.worksheet.settings import sheet_spec
from tests.grader.kinds.worksheet.posing import TEXTBOOK, posed


@pytest.mark.parametrize(
    ("type", "options", "cause"),
    [
        ("pruned-arc", {}, "did you mean `pruned-arcs`"),
        ("root-value", {"widht": [2, 4]}, "widht"),
        ("root-value", {"widths": [3, 4]}, "2 to 6 times"),
        ("root-value", {"tree": [["half", 2], [3]]}, "give a number"),
        ("root-value", {"tree": [["1/0", 2], [3]]}, "give a number"),
        ("pruned-arcs", {"levels": ["max", "chance"]}, "with chance nodes, ask for"),
        ("best-move", {"levels": ["chance", "max"]}, "no move is best"),
        ("root-value", {"probabilities": "random"}, "needs `levels`"),
        (
            "root-value",
            {"tree": [1, 2], "levels": ["chance"], "probabilities": {"A": [0.5, 0.4]}},
            "add up to 1",
        ),
        ("root-value", {"tree": [1, 2], "names": ["Top", "top"]}, "only in case"),
        ("path", {"algorithm": "greedy", "climbing": "backtrack"}, "goes with the algorithm"),
        ("path", {"algorithm": "depth-first", "graph": "S-A G, A-G"}, "several names"),
        ("choice", {"question": "?", "choices": [{"text": "a"}, {"text": "b"}]}, "no choice has"),
        ("number", {"question": "?"}, "`answer` is missing"),
        ("root-value", {"tree": TEXTBOOK, "values": [1, 5]}, "not both"),
        ("pruned-arcs", {"hard": True, "widths": [3, 9]}, "needs 4 levels"),
        ("leaf-range", {"tree": TEXTBOOK}, "name the `unknown` leaf"),
        ("bounds", {"tree": TEXTBOOK, "node": "E"}, "choose from A, B, C, D"),
        ("tictactoe-move", {"board": "XXX/OO./..."}, "the game is over"),
        ("path", {"algorithm": "a-star", "graph": "S-G 1"}, "needs `estimates`"),
        ("path", {"algorithm": "depth-first", "graph": "S-A"}, "`G` is not in the graph"),
        ("path", {"algorithm": "depth-first", "graph": "S-a, A-G"}, "only in case"),
        ("path", {"algorithm": "depth-first", "maze": ["S..", ".."]}, "rows of one length"),
    ],
)
def test_a_badly_set_question_is_refused_with_its_task_and_cause(type, options, cause):
    with pytest.raises(InputError, match="task `q`") as raised:
        posed(type, **options)
    assert cause in str(raised.value)


def test_a_programming_assignment_has_no_worksheet():
    with pytest.raises(InputError, match="`search` is a programming assignment"):
        sheet_spec(load_assignment("search"))
