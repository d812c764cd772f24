import pytest

from searchlab.tree import Tree


def test_nodes_are_named_level_by_level():
    tree = Tree.parse([[3, [1, 2]], 8])
    assert [tree.play("A", move) for move in tree.moves("A")] == ["B", "C"]
    assert tree.values == {"C": 8, "D": 3, "F": 1, "G": 2}


def test_names_stay_distinct_past_the_alphabet():
    tree = Tree.parse(list(range(100)))
    assert [tree.utility(tree.play(tree.start, move)) for move in tree.moves(tree.start)] == list(range(100))


@pytest.mark.parametrize("max_first", [True, False])
def test_the_players_alternate_from_either(max_first):
    tree = Tree.parse([[[1]]], max_first)
    assert [tree.max_to_move(node) for node in "ABC"] == [max_first, not max_first, max_first]


def test_a_number_alone_is_a_finished_game():
    tree = Tree.parse(0)
    assert (tree.is_over("A"), tree.moves("A"), tree.utility("A")) == (True, [], 0)


@pytest.mark.parametrize("nested", [[], [1, []], ["3"], [None], [True], {1: 2}])
def test_a_node_that_is_neither_a_number_nor_a_choice_is_refused(nested):
    with pytest.raises(ValueError, match="a number or a list"):
        Tree.parse(nested)


@pytest.mark.parametrize("move", [-1, 2, None, "B"])
def test_a_move_that_does_not_exist_is_refused(move):
    with pytest.raises(ValueError, match="not a move"):
        Tree.parse([1, 2]).play("A", move)


def test_only_a_leaf_has_a_utility():
    with pytest.raises(ValueError, match="not over"):
        Tree.parse([1, 2]).utility("A")


def test_a_leaf_that_is_not_a_number_is_refused():
    with pytest.raises(ValueError, match="nan"):
        Tree.parse([1, float("nan")])
