import pytest

from tests.grader.kinds.worksheet.outsider import trees
from tests.grader.kinds.worksheet.posing import TEXTBOOK, class_of, issued, posed

# A over B and C, over D to G, over the leaves H to O. Alpha-beta prunes E-K and C-G.
DEEP = [[[5, 6], [7, 4]], [[3, 2], [9, 8]]]
UNKNOWN = {"tree": [[4, 7], [0, 9]], "unknown": "F", "node": "G", "when": "visited"}  # F >= 5


@pytest.mark.parametrize(
    "typed",
    [
        *("K, G", "g k", "K;G", "K -> G", "K → G", "[K, G]", "{K,G}", "K and G.", "“K”, “G”", "K, G, K"),
        *("E-K, C-G", "e-k c-g", "E – K; C — G", "K-E, G-C", "E->K, C->G", "(E, K), (C, G)", "EK CG"),
        *("K, G, N, O", "E-K, C-G, G-N, G-O", "K, G, G-N", "K -> G -> N -> O", "['K', 'G']"),
    ],
)
def test_arcs_are_right_however_they_are_typed(typed):
    assert posed("pruned-arcs", tree=DEEP).credit(typed) == 1


@pytest.mark.parametrize(
    ("typed", "credit"),
    [
        *(("K", 0.5), ("K, G, I", 0.5), ("K, N, O", 0.5), ("K, I", 0), ("none", 0), ("B, C", 0)),
        *(("K, Z", None), ("A", None), ("K-G", None), ("?", None)),
    ],
)
def test_each_wrong_arc_cancels_a_right_one(typed, credit):
    assert posed("pruned-arcs", tree=DEEP).credit(typed) == credit


def test_none_is_right_where_nothing_is_pruned():
    paper = posed("pruned-arcs", tree=[[1, 2], [3, 4]])
    assert [paper.credit(typed) for typed in ("none", "None.", "[]", "∅", "G")] == [1, 1, 1, 1, 0]


def test_marking_everything_or_nothing_earns_nothing_on_any_sheet():
    for paper in class_of("pruning"):
        for task in ("arcs-left", "arcs-right", "arcs-deep", "reads"):
            tree = paper.given[task]["tree"]
            leaves = trees.leaves(tree)
            everything = leaves if task == "reads" else [node["name"] for node in trees.nodes(tree)[1:]]
            for typed in (everything, leaves, ["none"]):
                assert paper.credit(", ".join(typed), task) == 0
        assert paper.credit(", ".join(trees.leaves(paper.given["reorder"]["tree"])), "reorder") == 0


@pytest.mark.parametrize(
    ("type", "options", "credits"),
    [
        ("root-value", {}, {"3": 1, "+3": 1, "3.0": 1, "A = 3": 1, "(3).": 1, "−3": 0, "3 or 2": None}),
        ("best-move", {}, {"b": 1, "A-B": 1, "A → B": 1, "C": 0, "B, C": None, "E": None}),
        (
            "node-values",
            {},
            {
                "3 3 2 2": 1,
                "d:2; c:2; b:3; a:3": 1,
                "A=3, B=3": 0.5,
                "3 3": None,
                "A-3": None,
                "A=3 A=2": None,
            },
        ),
        (
            "bounds",
            {"node": "C"},
            {"α = 3, β = +∞": 1, "[3, inf)": 1, "beta=infinity alpha=3": 1, "3, 3": 0.5, "alpha=3": 0.5}
            | {"beta=inf": 0.5, "alpha=3, beta=?": 0.5, "beta=3": 0, "3": None, "alpha=3, alpha=4": None},
        ),
        (
            "read-order",
            {},
            {"EFGHKLM": 1, "E(3) F(12) G H K L M": 1, "EFGHIKLM": 0.5, "FEGHKLM": 0, "3 12 8": None},
        ),
        ("reorder", {}, {"EFGHIJMLK": 1, "GFEMKLHJI": 1, "EFGHIJKLM": 0, "EFHGIJKLM": None, "EFG": None}),
        (
            "fill-leaves",
            {"tree": [[1, 0], [0, 0]], "blanks": ["E", "F"], "skip": "fewest"},
            {"01": 1, "F=1, E=0": 1, "1 0 1 0": 1, "1, 1": 0, "E=2, F=1": None, "0": None, "0 0 1 0": None},
        ),
        (
            "leaf-range",
            UNKNOWN,
            {"F >= 5": 1, "F > 4": 1, "F >= 4": 0, "F = 5": 0, "all": 0, "none": 0, "big": None},
        ),
    ],
)
def test_typed_answers_earn_their_credit(type, options, credits):
    paper = posed(type, **{"tree": TEXTBOOK} | options)
    assert {typed: paper.credit(typed) for typed in credits} == credits


@pytest.mark.parametrize(
    ("mistake", "change"),
    [
        ("other-direction", {"direction": "right-to-left"}),
        ("no-cut-on-equality", {"cut": "strict"}),
        ("no-deep-cutoffs", {"deep": False}),
    ],
)
def test_an_answer_under_another_convention_loses_marks_and_is_named(mistake, change):
    for paper in class_of("pruning"):
        result = paper.result(
            ", ".join(trees.pruned(paper.given["arcs-deep"], **change)) or "none", "arcs-deep"
        )
        assert result.mistakes == [mistake]
        assert result.score < result.max_score


def test_where_either_cut_is_allowed_both_answers_are_right():
    tied = [[3, 4], [3, 9], [2, 9]]
    for cut, credits in (("on-equality", [1, 0.5]), ("strict", [0, 1]), ("either", [1, 1])):
        paper = posed("pruned-arcs", tree=tied, conventions={"cut": cut})
        assert [paper.credit("H, J"), paper.credit("J")] == credits


def test_the_report_explains_the_cut_and_draws_the_answer_over_the_replay():
    result = posed("pruned-arcs", tree=TEXTBOOK).result("M")
    assert result.failure.fact == (
        "You missed C-I and C-J: α = 3 ≥ β = 2 at C. You marked D-M, which alpha-beta follows."
    )
    [replay] = result.scenes
    assert [replay.picture.nodes[node].name for node in replay.student_cuts] == ["M"]
    assert [step.event for step in replay.steps].count("read") == 7


def test_a_wrong_range_is_shown_a_value_that_it_has_wrong():
    paper = posed("leaf-range", **UNKNOWN)
    assert paper.result("F >= 4").failure.fact == "With F = 4, G is pruned, but your range has it."
    assert paper.result("F < 5").mistakes == ["opposite-range"]


def test_an_unanswered_question_still_gets_its_worked_solution():
    result = issued("pruning").result("", "arcs-left")
    assert (result.status, result.score, result.scenes[0].type) == ("missing", 0, "tree-replay")
