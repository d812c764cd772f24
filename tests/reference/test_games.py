import functools
import itertools
import math
import random
from pathlib import Path

import pytest

from searchlab.tictactoe import TicTacToe
from searchlab.tree import Tree

REFERENCE = Path(__file__).parents[2] / "reference" / "games"
TEXTBOOK = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]
CONVENTIONS = [None, "strict", "reversed", "strict-reversed"]


@functools.cache
def reference(convention):
    solution = {}
    files = [REFERENCE / f"{name}.py" for name in ("games", convention) if name]
    exec("".join(file.read_text("utf-8") for file in files), solution)
    return solution


class Watched:
    """Records the leaves read and counts the nodes. The rules are cached: tic-tac-toe repeats its boards."""

    def __init__(self, game):
        self.nodes, self.reads = 1, []
        self.max_to_move, self.moves, self.is_over, self.result, self.value = map(
            functools.cache, (game.max_to_move, game.moves, game.is_over, game.play, game.utility)
        )

    def play(self, state, move):
        self.nodes += 1
        return self.result(state, move)

    def utility(self, state):
        self.reads.append(self.value(state))
        return self.reads[-1]


def run(task, game, convention=None):
    watched = Watched(game)
    return reference(convention)[task](watched, game.start), watched


def random_tree(rng, depth):
    if depth == 0 or rng.random() < 0.15:
        return rng.choice([-(10**30), -2, -1, 0, 0.5, 1, 2, 10**30])
    return [random_tree(rng, depth - 1) for _ in range(rng.randint(1, 3))]


def brute_force(nested, is_max):
    if not isinstance(nested, list):
        return nested
    return (max if is_max else min)(brute_force(child, not is_max) for child in nested)


def uniform_tree(branching, depth, leaves):
    if depth == 0:
        return next(leaves)
    return [uniform_tree(branching, depth - 1, leaves) for _ in range(branching)]


@pytest.mark.parametrize("convention", CONVENTIONS)
@pytest.mark.parametrize("task", ["minimax", "alpha_beta"])
def test_the_value_is_that_of_brute_force_and_the_move_achieves_it(task, convention):
    rng = random.Random(0)
    for is_max in [True, False] * 50:
        nested = [random_tree(rng, 3) for _ in range(3)]
        (value, move), _ = run(task, Tree.parse(nested, is_max), convention)
        assert value == brute_force(nested, is_max) == brute_force(nested[move], not is_max)


@pytest.mark.parametrize("task", ["minimax", "alpha_beta"])
def test_a_finished_game_has_no_move(task):
    assert run(task, Tree.parse(7))[0] == (7, None)


@pytest.mark.parametrize("task", ["minimax", "alpha_beta"])
def test_a_player_who_can_only_lose_infinitely_still_moves(task):
    assert run(task, Tree.parse([-math.inf, -math.inf]))[0] == (-math.inf, 0)


def test_minimax_reads_every_leaf_of_the_textbook_tree():
    answer, watched = run("minimax", Tree.parse(TEXTBOOK))
    assert (answer, watched.reads) == ((3, 0), [3, 12, 8, 2, 4, 6, 14, 5, 2])


def test_alpha_beta_prunes_4_and_6_from_the_textbook_tree():
    answer, watched = run("alpha_beta", Tree.parse(TEXTBOOK))
    assert (answer, watched.reads) == ((3, 0), [3, 12, 8, 2, 14, 5, 2])


@pytest.mark.parametrize(
    ("convention", "reads"),
    [
        (None, [3, 5, 3]),
        ("strict", [3, 5, 3, 4, 3]),
        ("reversed", [3, 4, 3, 5, 3]),
        ("strict-reversed", [3, 4, 3, 5, 3]),
    ],
)
def test_each_convention_sets_the_direction_and_the_cut(convention, reads):
    assert run("alpha_beta", Tree.parse([[3, 5], [3, 4, 3]]), convention)[1].reads == reads


@pytest.mark.parametrize(("convention", "reads"), [("reversed", [3, 3]), ("strict-reversed", [3, 3, 5])])
def test_going_backwards_only_the_strict_reference_reads_past_an_equal_value(convention, reads):
    assert run("alpha_beta", Tree.parse([[5, 3], [3]]), convention)[1].reads == reads


@pytest.mark.parametrize(("branching", "depth"), [(2, 1), (2, 7), (3, 4), (3, 5), (5, 3)])
def test_the_best_case_is_that_of_knuth_and_moore(branching, depth):
    _, watched = run("alpha_beta", Tree.parse(uniform_tree(branching, depth, itertools.repeat(0))))
    assert len(watched.reads) == branching ** math.ceil(depth / 2) + branching ** (depth // 2) - 1


@pytest.mark.parametrize(("depth", "fewest", "most"), [(2, 3, 4), (3, 5, 8)])
def test_binary_trees_of_zeros_and_ones_need_the_known_numbers_of_reads(depth, fewest, most):
    trees = (uniform_tree(2, depth, iter(leaves)) for leaves in itertools.product([0, 1], repeat=2**depth))
    counts = [len(run("alpha_beta", Tree.parse(tree))[1].reads) for tree in trees]
    assert (min(counts), max(counts)) == (fewest, most)


def test_minimax_finds_a_draw_in_all_255168_games_of_tic_tac_toe():
    (value, _), watched = run("minimax", TicTacToe())
    assert (value, watched.nodes, len(watched.reads)) == (0, 549_946, 255_168)


def test_alpha_beta_finds_the_draw_in_18297_nodes():
    (value, _), watched = run("alpha_beta", TicTacToe())
    assert (value, watched.nodes, len(watched.reads)) == (0, 18_297, 7_330)


def test_alpha_beta_needs_146120_nodes_without_cutting_on_equality():
    (value, _), watched = run("alpha_beta", TicTacToe(), "strict")
    assert (value, watched.nodes) == (0, 146_120)
