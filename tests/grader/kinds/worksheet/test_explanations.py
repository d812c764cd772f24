"""What keys and reports say, read from the page that a student gets."""

import re

import pytest

from grader.report.drawing import scene_html
from tests.grader.kinds.worksheet.posing import TEXTBOOK, class_of, posed

GRAPH = {"graph": "S-A 1, S-B 4, A-B 1, A-G 9, B-C 1, C-G 1", "algorithm": "uniform-cost"}
DIAMOND = {"graph": "S-A 1, S-B 1, A-G 1, B-G 1", "algorithm": "uniform-cost"}


def text_of(scenes):
    return re.sub("<[^>]*>", " ", "".join(map(scene_html, scenes)))


def opening(scene):
    return re.search(r'class="says.*?<span>(.*?)</span>', scene_html(scene))[1]


def test_a_goal_listed_too_early_is_a_pick():
    result = posed("expansion-order", **GRAPH).result("S, A, G")
    assert result.failure.fact == "Step 3: you picked G (g = 10), but the state to pick is B (g = 2)."
    assert opening(result.scenes[0]) == "You pick G, which is not legal. The reference picks B."


def test_the_tie_that_cost_the_mark_is_named():
    for type, typed in (("expansion-order", "S B A G"), ("path", "S B G")):
        assert (
            "At step 2, A and B tie (g = 1), and A goes first"
            in posed(type, **DIAMOND).result(typed).failure.fact
        )
    assert "tie" not in posed("expansion-order", **GRAPH).result("S, B").failure.fact


def test_a_path_question_never_calls_the_algorithms_steps_the_students():
    said = text_of(posed("path", **GRAPH).result("S, A, G").scenes)
    assert "Your path: S → A → G" in said
    assert not re.search("You expand|yours", said)


def test_a_bounds_question_opens_on_the_numbers_asked_for():
    for paper in class_of("pruning"):
        alpha, beta = re.findall(r"=([^,]+)", paper.solutions["bounds"].replace("inf", "∞"))
        said = opening(paper.result("", "bounds").scenes[0])
        assert said.startswith(f"The algorithm enters {paper.given['bounds']['node']},")
        assert said.endswith(f"α = {alpha} and β = {beta}.")


def test_pruned_arcs_open_at_the_first_wrong_arc():
    paper = posed("pruned-arcs", tree=TEXTBOOK)
    assert opening(paper.result("I, M").scenes[0]).endswith("But you did not prune the arc to J.")
    assert opening(paper.result("G, M").scenes[0]).endswith("But you pruned the arc to G.")
    assert opening(paper.result("I, J").scenes[0]).startswith("Done")


def test_a_key_shows_the_deciding_step():
    graph = {"graph": "S-A, S-B, S-C, B-G", "estimates": {"S": 4, "A": 1, "B": 2, "C": 3, "G": 0}}
    for algorithm, deciding in (
        ("hill-climbing", "The climb stops at A (h = 1), as no successor has a lower h: S has h = 4."),
        ("beam", "At depth 1 the beam keeps A and B, and drops C (h = 3)."),
        ("iterative-deepening", "The pass with limit 2 begins."),
    ):
        assert deciding in text_of(posed("expansion-order", algorithm=algorithm, **graph).result("").scenes)


@pytest.mark.parametrize(
    ("type", "options", "one_wrong_pick", "shares"),
    [
        ("pruned-arcs", {"tree": [5, [1, 2, 3, 4, 6, 7]]}, "B E F G H I", 5),
        ("read-order", {"tree": [5, [1, 2, 3, 4, 6, 7]]}, "B", 5),
        (
            "frontier",
            {"graph": "S-A 1, S-B 1, S-C 1, S-D 1, A-G 1", "algorithm": "breadth-first", "after": 1},
            "A B C D G",
            4,
        ),
    ],
)
def test_the_stated_marking_allows_for_a_wrong_pick_that_costs_several_shares(
    type, options, one_wrong_pick, shares
):
    result = posed(type, **options).result(one_wrong_pick)
    assert result.score < 1 - 1 / shares
    assert "loses at least one" in result.failure.rule
