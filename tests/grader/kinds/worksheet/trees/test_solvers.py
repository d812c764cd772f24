import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.grader.kinds.worksheet.outsider import trees
from tests.grader.kinds.worksheet.outsider.student import solved
from tests.grader.kinds.worksheet.posing import TEXTBOOK, posed

uneven = st.lists(
    st.recursive(st.integers(0, 3), lambda below: st.lists(below, min_size=1, max_size=3), max_leaves=4),
    min_size=2,
    max_size=3,
)
small = uneven.filter(lambda tree: 4 <= sum(map(str.isdigit, str(tree))) <= 7)
roots = st.sampled_from(["max", "min"])
directions = st.sampled_from(["left-to-right", "right-to-left"])
cuts = st.sampled_from([{"cut": "on-equality"}, {"cut": "strict"}])


def test_the_textbook_tree_has_the_published_answers():
    assert posed("root-value", tree=TEXTBOOK).solutions["q"] == "3"
    assert posed("node-values", tree=TEXTBOOK).solutions["q"] == "A=3, B=3, C=2, D=2"
    assert posed("best-move", tree=TEXTBOOK).solutions["q"] == "B"
    assert posed("pruned-arcs", tree=TEXTBOOK).solutions["q"] == "I, J"
    assert posed("bounds", tree=TEXTBOOK, node="C").solutions["q"] == "alpha=3, beta=inf"


@pytest.mark.parametrize("type", ["root-value", "node-values", "best-move", "pruned-arcs", "read-order"])
@settings(max_examples=25)
@given(tree=uneven, root=roots, direction=directions, conventions=cuts)
def test_textbook_alpha_beta_earns_full_marks_on_any_tree(type, tree, root, direction, conventions):
    paper = posed(type, tree=tree, root=root, direction=direction, conventions=conventions)
    assert paper.credit(solved(paper.given["q"])) == 1


@pytest.mark.parametrize("widths", [(3, 9), (3, 6, 13), (2, 4, 8, 16)])
def test_the_bounds_at_a_node_are_the_textbooks(widths):
    for student in "abcdef":
        paper = posed("bounds", student, widths=widths, root="either")
        alpha, beta = trees.visits(paper.given["q"])[paper.given["q"]["node"]]
        assert paper.credit(f"{alpha}, {beta}") == 1
        assert sum(map(math.isfinite, (alpha, beta))) == min(2, len(widths) - 1)


@given(tree=uneven, root=roots, direction=directions, conventions=cuts, data=st.data())
def test_a_range_holds_the_values_that_trying_each_one_finds(tree, root, direction, conventions, data):
    shape = posed("root-value", tree=tree).given["q"]["tree"]
    paper = posed(
        "leaf-range",
        tree=tree,
        root=root,
        direction=direction,
        conventions=conventions,
        unknown=data.draw(st.sampled_from(trees.leaves(shape))),
        node=data.draw(st.sampled_from([node["name"] for node in trees.nodes(shape)[1:]])),
    )
    question = paper.issued.sheet.questions["q"]
    found = question.read(question.solution())
    for value in (-1000, *range(-2, 6), 1000):
        assert (value in found) == trees.in_range(paper.given["q"], value)


@settings(max_examples=25)
@given(
    tree=small, root=roots, direction=directions, conventions=cuts, skip=st.sampled_from(["fewest", "most"])
)
def test_exactly_the_best_fillings_are_right(tree, root, direction, conventions, skip):
    blanks = trees.leaves(posed("root-value", tree=tree).given["q"]["tree"])[1:]
    options = {"tree": tree, "root": root, "direction": direction, "skip": skip, "blanks": blanks}
    paper = posed("fill-leaves", conventions=conventions, **options)
    given, question = paper.given["q"], paper.issued.sheet.questions["q"]
    reads = {trees.pairs(each): len(trees.reads(given, filled=each)) for each in trees.fillings(given)}
    best = (max if skip == "fewest" else min)(reads.values())
    for typed, count in reads.items():
        assert question.judge(question.read(typed)).credit == (count == best)


@settings(max_examples=40)
@given(tree=small, root=roots, conventions=cuts)
def test_exactly_the_best_reorderings_are_right(tree, root, conventions):
    paper = posed("reorder", tree=tree, root=root, conventions=conventions)
    given, question = paper.given["q"], paper.issued.sheet.questions["q"]
    reads = {" ".join(trees.leaves(t)): len(trees.reads(given, t)) for t in trees.reorderings(given["tree"])}
    for typed, count in reads.items():
        assert (question.judge(question.read(typed)).credit == 1) == (count == min(reads.values()))


@pytest.mark.parametrize(("depth", "fewest", "most"), [(2, 3, 4), (3, 5, 8), (4, 7, 16)])
def test_a_binary_tree_of_zeros_and_ones_reaches_knuth_and_moores_bound(depth, fewest, most):
    for skip, expected in (("most", fewest), ("fewest", most)):
        paper = posed("fill-leaves", widths=[2, 4, 8, 16][:depth], given=0, skip=skip)
        filled = {pair[:-2]: int(pair[-1]) for pair in paper.solutions["q"].split(", ")}
        assert len(trees.reads(paper.given["q"], filled=filled)) == expected
