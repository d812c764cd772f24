"""Questions as other courses set them. The published examples are Berkeley's CS188 and MIT's 6.034."""

from fractions import Fraction
from itertools import pairwise

import networkx as nx
import pytest

from tests.grader.kinds.worksheet.posing import posed

REOPENING = {
    "algorithm": "a-star",
    "graph": "S->A 1, S->B 1, A->C 1, B->C 2, C->G 3",
    "estimates": {"S": 2, "A": 4, "B": 1, "C": 1, "G": 0},
}
MIT = {
    "algorithm": "hill-climbing",
    "graph": "S-A 10, S-B 4, A-C 9, A-D 15, B-C 8, B-X 20, B-Y 20, C-D 7, C-E 9, C-Y 20, D-E 7, "
    "D-H 6, E-F 8, E-G 5, F-G 10, F-H 6",
    "estimates": dict(zip("SABCDEFGHXY", [25, 20, 22, 14, 8, 3, 9, 0, 2, 0, 0], strict=True)),
}
TOWNS = {
    "algorithm": "uniform-cost",
    "graph": "Sibiu-Rimnicu Vilcea 0.8, Sibiu-Fagaras 0.9, Rimnicu Vilcea-Iași 1.5, "
    "Fagaras-Turnu Severin 1.25",
    "start": "Sibiu",
    "goals": ["Iași", "Turnu Severin"],
}
NAMED = {"tree": [[3, "9/2"], [2.5, 9]], "names": ["Start", "Go left", "Go right", "Win big"]}


def test_a_closed_list_gives_berkeleys_path_and_reopening_the_cheapest():
    closed, usual = posed("path", second_paths="closed", **REOPENING), posed("path", **REOPENING)
    assert [closed.credit("S B C G"), usual.credit("S A C G")] == [1, 1]
    assert closed.result("S A C G").score == usual.result("S B C G").score == 0
    assert "never expanded again" in closed.given["q"]["prompt"]
    assert "even if it has been expanded" in usual.given["q"]["prompt"]


def test_an_order_under_another_convention_is_recognised():
    graph = {"algorithm": "breadth-first", "graph": "S-A, S-B, A-B, A-D, B-C, C-G"}
    usual, tree = posed("expansion-order", **graph), posed("expansion-order", second_paths="tree", **graph)
    assert [usual.solutions["q"], tree.solutions["q"]] == ["S, A, B, D, C, G", "S, A, B, B, D, A, C, C, D, G"]
    assert usual.result(tree.solutions["q"]).mistakes == ["tree-search"]
    assert tree.result(usual.solutions["q"]).mistakes == ["closed-list"]


def test_backtracking_gives_mits_path_and_each_climb_is_recognised_as_the_other():
    backtracking, stopping = posed("path", climbing="backtrack", **MIT), posed("path", **MIT)
    assert backtracking.credit("S, A, D, H, F, G") == stopping.credit("S, A, D, H") == 1
    assert backtracking.result("S, A, D, H").mistakes == ["climbing-stops"]
    assert stopping.result("S, A, D, H, F, G").mistakes == ["climbing-backtracks"]


def test_mits_fractional_heuristic_is_admissible():
    estimates = {"a": 1.5, "b": 2.5, "c": 0, "d": 3.5}
    graph = "a-b 1, a-c 2, b-c 3, b-d 6, c-d 4"
    assert posed("admissible", graph=graph, estimates=estimates, start="a", goal="c").credit("yes") == 1


@pytest.mark.parametrize("student", ["s001", "s002", "s003"])
def test_uniform_cost_tree_search_picks_every_path_in_order_of_cost(student):
    question = posed("path", student, algorithm="uniform-cost", second_paths="tree").issued.sheet.questions[
        "q"
    ]
    graph = nx.Graph([(a, b, {"weight": cost}) for a, b, cost in question.network.edges])
    paths = [path for end in graph if end != "S" for path in nx.all_simple_paths(graph, "S", end)]
    costs = sorted([0, *(sum(graph[a][b]["weight"] for a, b in pairwise(path)) for path in paths)])
    picked = [waiting[0].g for waiting in question.right.steps]
    assert picked == costs[: len(picked)]
    assert picked[-1] == nx.dijkstra_path_length(graph, "S", "G")


@pytest.mark.parametrize("type", ["expansion-order", "path"])
@pytest.mark.parametrize(
    "options",
    [
        {"algorithm": "hill-climbing", "climbing": "backtrack"},
        {"algorithm": "a-star", "second_paths": "closed"},
        *(
            {"algorithm": each, "second_paths": "tree"}
            for each in ("depth-first", "breadth-first", "uniform-cost", "greedy", "a-star", "beam")
        ),
    ],
)
def test_each_convention_can_be_asked_about_a_random_graph(type, options):
    paper = posed(type, **options)
    assert paper.credit(paper.solutions["q"]) == 1
    assert paper.given["q"].items() >= options.items()


def test_berkeleys_expectimax_tree_is_worth_8():
    paper = posed("root-value", tree=[[3, 12, 9], [2, 4, 6], [15, 6, 0]], levels=["max", "chance"])
    assert paper.solutions["q"] == "8"


def test_a_fraction_is_right_as_a_decimal_and_may_be_rounded_only_if_it_is_long():
    half, third = (posed("root-value", tree=tree, levels=["chance"]) for tree in ([4, 5], [3, 3, 4]))
    assert [half.credit(typed) for typed in ("4.5", "9/2", "18 / 4", "4.501", "9/0")] == [1, 1, 1, 0, None]
    assert [third.credit(typed) for typed in ("10/3", "3.33", "3.3333", "3.3", "3.34")] == [1, 1, 1, 0, 0]


def test_given_probabilities_weigh_the_children():
    paper = posed(
        "root-value", tree=[[3, 12], 5], levels=["max", "chance"], probabilities={"B": ["2/3", "1/3"]}
    )
    assert paper.credit("6") == 1
    assert paper.result("7.5").mistakes == ["ignores-probabilities"]


def test_a_random_chance_tree_is_solved_from_its_data_alone():
    def worth(node):
        if "value" in node:
            return node["value"]
        below = [worth(child) for child in node["children"]]
        if node["player"] == "chance":
            return sum(Fraction(str(p)) * each for p, each in zip(node["probabilities"], below, strict=True))
        return {"max": max, "min": min}[node["player"]](below)

    for student in ("s001", "s002", "s003"):
        paper = posed("root-value", student, levels=["max", "chance", "min"], probabilities="random")
        assert paper.credit(str(worth(paper.given["q"]["tree"]))) == 1


def test_names_may_have_spaces_and_the_search_stops_at_the_first_of_several_goals():
    paper = posed("expansion-order", **TOWNS)
    assert paper.solutions["q"] == "Sibiu, Rimnicu Vilcea, Fagaras, Turnu Severin"
    assert paper.credit("sibiu (0) rimnicu  vilcea (0.8) fagaras") == 1
    assert paper.credit("Sibiu, Rimnicu Vilcea, Fagaras, Iași") < 1


def test_a_tree_takes_the_authors_names():
    assert posed("node-values", **NAMED).credit("go right = 5/2, Go left=3, Start=3") == 1
    assert posed("best-move", **NAMED).credit("Start -> Go left") == 1
    assert posed("pruned-arcs", **NAMED).credit("Go right-G") == 1


def test_fractional_costs_tie_despite_rounding():
    paper = posed("expansion-order", algorithm="uniform-cost", graph="S-A 0.1, A-B 0.2, S-C 0.3, C-G 1")
    assert paper.solutions["q"] == "S, A, B, C, G"
