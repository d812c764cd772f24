import pytest

from tests.grader.kinds.worksheet.posing import posed

GRAPH = {"graph": "S-A 1, S-B 4, A-B 1, A-G 9, B-C 1, C-G 1", "algorithm": "uniform-cost"}  # S, A, B, C, G
TOO_HIGH = {"graph": "S-C 1, C-H 1, H-G 1", "estimates": {"S": 3, "C": 4, "H": 1, "G": 0}}


@pytest.mark.parametrize(
    "typed",
    [
        *("S, A, B, C, G", "s a b c", "SABCG", "S-A-B-C-G", "S → A → B → C → G", "[S; A; B; C]"),
        *("S, then A, then B, C and G.", "S(0) A(1) B(2) C(3) G(4)", "S (g = 0), A (g = 1), B, C"),
    ],
)
def test_an_order_is_right_however_it_is_typed(typed):
    assert posed("expansion-order", **GRAPH).credit(typed) == 1


@pytest.mark.parametrize(
    ("type", "options", "credits"),
    [
        ("expansion-order", GRAPH, {"S A B G": 2 / 3, "S A": 1 / 3, "S B A C": 0, "S": 0, "S X": None}),
        (
            "expansion-order",
            {"graph": "S-A, S-B, B-G", "algorithm": "iterative-deepening"},
            {"S | S A B | S A B G": 1, "limit 0: S; limit 1: S A B; limit 2: S A B G": 1, "S A B G": 0},
        ),
        ("path", GRAPH, {"S->A->B->C->G": 1, "SABCG (cost 4)": 1, "S A B C": 0, "S A G": 0, "no path": 0}),
        ("path", {"graph": "S-A, B-G", "algorithm": "depth-first"}, {"none": 1, "no path": 1, "S A": 0}),
        ("frontier", GRAPH | {"after": 2}, {"G, B": 1, "B": 0.5, "B G C": 0.5, "SABCG": 0, "none": 0}),
        ("is-tree", {"graph": "A-B, B-C, C-A"}, {"No.": 1, "not a tree": 1, "yes": 0, "maybe": None}),
        (
            "admissible",
            TOO_HIGH,
            {"no, C": 1, "C": 1, "No: h(C) = 4 > 2": 1, "no, C (4 > 2)": 1, "no, C (h = 4)": 1}
            | {"h is not admissible because of c": 1, "No, it isn’t: see C": 1, "no": 0.5, "no, H": 0.5}
            | {"no, S C H G": 0.5, "Yes, it’s admissible": 0, "yes, C": None, "yes no": None},
        ),
        (
            "consistent",
            TOO_HIGH,
            {"no, C-H": 1, "inconsistent (H, C)": 1, "no: h(C) > c(C, H) + h(H)": 1, "no, S-C": 0.5}
            | {"no, C-H, S-C": 0.5, "no, C": 0.5, "no, X-Y": 0.5, "X-Y": None},
        ),
    ],
)
def test_typed_answers_earn_their_credit(type, options, credits):
    paper = posed(type, **options)
    assert {typed: paper.credit(typed) for typed in credits} == pytest.approx(credits, abs=1e-6)


def test_listing_the_goal_after_a_climb_that_got_stuck_is_wrong():
    paper = posed("expansion-order", algorithm="hill-climbing", maze=["S.#G", "...."])
    assert paper.credit("S, A") == 1
    assert paper.credit("S, A, G") == 0.5
    assert paper.result("S, A, G").failure.fact == (
        "The search ends after step 2; you went on. The climb stops at A (h = 2), as no successor "
        "has a lower h: "
        "C has h = 3 and S has h = 3."
    )


def test_the_first_wrong_step_is_explained_and_replayed():
    result = posed("expansion-order", **GRAPH).result("S, A, G")
    assert result.mistakes == ["goal-test-on-generation"]
    result = posed("expansion-order", **GRAPH).result("S, B, A")
    assert result.failure.fact == "Step 2: you picked B (g = 4), but the state to pick is A (g = 1)."
    assert result.scenes[0].illegal_step == 1
