"""Every student's sheet can be solved from worksheet.json alone, and is as hard as the next."""

import json
from itertools import combinations

import networkx as nx
import pytest

from grader.errors import InputError
from grader.kinds.worksheet.registry import TYPES
from grader.kinds.worksheet.stable_random import StableRandom
from tests.grader.kinds.worksheet.outsider import graphs, trees
from tests.grader.kinds.worksheet.outsider.student import solved
from tests.grader.kinds.worksheet.posing import class_of, issued, posed

SHIPPED = ["pruning", "tracing"]


def given(assignment, task):
    return [paper.given[task] for paper in class_of(assignment)]


def spread(counts):
    counts = list(counts)
    return max(counts) - min(counts)


@pytest.mark.parametrize("assignment", SHIPPED)
def test_a_program_that_reads_only_worksheet_json_gets_full_marks(assignment):
    for paper in class_of(assignment, 4):
        assert [
            task for task, question in paper.given.items() if paper.credit(solved(question), task) != 1
        ] == []


def test_the_shipped_assignments_ask_every_type_that_marks_itself():
    assert {each["type"] for name in [*SHIPPED, "concepts"] for each in issued(name).given.values()} == set(
        TYPES
    ) - {"prose"}


def test_the_first_two_types_have_exactly_the_fixed_keys():
    fixed = [
        each for each in issued("pruning").given.values() if each["type"] in ("root-value", "pruned-arcs")
    ]
    assert {each["direction"] for each in fixed} == {"left-to-right", "right-to-left"}
    for question in fixed:
        assert list(question) == ["id", "type", "direction", "tree"]
        nodes = trees.nodes(question["tree"])
        assert {tuple(node) for node in nodes} == {("name", "player", "children"), ("name", "value")}
        assert len({node["name"].lower() for node in nodes}) == len(nodes)


@pytest.mark.parametrize("assignment", SHIPPED)
def test_students_share_no_tree_or_graph(assignment):
    for task, question in issued(assignment).given.items():
        if "board" not in question:  # tic-tac-toe has too few positions
            assert len({json.dumps(each) for each in given(assignment, task)}) == len(class_of(assignment))


def test_a_sheet_depends_on_the_secret_but_not_on_the_case_of_the_id():
    assert issued("pruning", "S001").given == issued("pruning", "s001").given
    assert issued("pruning", secret="other").given != issued("pruning").given


def test_every_students_figures_are_the_same_size():
    for task, question in issued("pruning").given.items():
        if "tree" in question:
            assert spread(len(trees.nodes(each["tree"])) for each in given("pruning", task)) == 0
    for task, question in issued("tracing").given.items():
        if "graph" in question:
            assert spread(len(each["graph"]["states"]) for each in given("tracing", task)) == 0


@pytest.mark.parametrize("task", ["arcs-left", "arcs-right", "arcs-deep", "reads"])
def test_every_tree_has_cuts_and_nearly_the_same_number(task):
    cuts = [len(trees.pruned(each)) for each in given("pruning", task)]
    assert min(cuts) >= 2
    assert spread(cuts) <= 1


def test_the_two_directions_prune_one_tree_differently():
    for left, right in zip(given("pruning", "arcs-left"), given("pruning", "arcs-right"), strict=True):
        assert left["tree"] == right["tree"]
        assert set(trees.pruned(left)) != set(trees.pruned(right))


@pytest.mark.parametrize("task", ["arcs-deep", "reads"])
def test_a_hard_tree_has_a_deep_cutoff_and_a_cut_on_equality(task):
    for question in given("pruning", task):
        assert trees.reads(question) != trees.reads(question, deep=False)
        assert trees.reads(question) != trees.reads(question, cut="strict")


def test_a_range_is_neither_empty_nor_everything():
    for question in given("pruning", "range"):
        assert {trees.in_range(question, value) for value in range(-2, 12)} == {True, False}


def test_no_square_of_a_maze_is_walled_off():
    for question in given("tracing", "dfs-order") + given("tracing", "hill-order"):
        assert nx.is_connected(graphs.graph_of(question))


def test_a_trace_has_nearly_the_same_length_for_everyone():
    for task, question in issued("tracing").given.items():
        if question["type"] == "expansion-order":
            allowed = 3 if question["algorithm"] == "iterative-deepening" else 1
            assert spread(len(graphs.order(each)) for each in given("tracing", task)) <= allowed


def test_no_other_algorithm_gives_the_order_that_is_asked_for():
    for paper in class_of("tracing"):
        for task, question in paper.given.items():
            if question["type"] == "expansion-order":
                estimates = dict(paper.issued.sheet.questions[task].network.estimates)
                informed = question | {"graph": question["graph"] | {"estimates": estimates}}
                for rival in graphs.SEARCHES.keys() - {question["algorithm"]}:
                    ties = "fifo" if rival == "breadth-first" else "alphabetical"
                    assert graphs.order(informed | {"algorithm": rival, "ties": ties}) != graphs.order(
                        question
                    )


def test_a_classmates_answers_earn_little():
    for assignment in SHIPPED:
        for mine, theirs in combinations(class_of(assignment, 3), 2):
            assert sum(mine.result(typed, task).score for task, typed in theirs.solutions.items()) < 35


@pytest.mark.parametrize("states", [6, 12, 20])
@pytest.mark.parametrize("algorithm", ["depth-first", "iterative-deepening", "a-star"])
def test_graphs_of_other_sizes_can_be_issued(algorithm, states):
    for type in ("expansion-order", "path"):
        paper = posed(type, algorithm=algorithm, states=states)
        assert len(paper.given["q"]["graph"]["states"]) == states
        assert paper.credit(solved(paper.given["q"])) == 1


def test_a_size_that_allows_no_fair_question_is_an_error(monkeypatch):
    monkeypatch.setattr("grader.kinds.worksheet.sheet.ATTEMPTS", 50)
    with pytest.raises(InputError, match="task `q`: none of 50 random figures made a fair question"):
        posed("pruned-arcs", widths=[2, 4], cuts=[3, 3])


def test_the_dice_throw_the_published_splitmix64_sequence():
    rng = StableRandom()
    rng._state = 1234567
    assert [rng.below(2**64) for _ in range(2)] == [6457827717110365317, 3203168211198807973]
