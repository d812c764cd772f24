from random import Random

from grader.kinds.game.generators.exhaustive import trees
from grader.kinds.search.case import SearchCase
from grader.kinds.search.generators import exhaustive


def small_graphs(seed):
    return [*map(SearchCase.of, exhaustive.graphs(Random(seed)))]


def test_there_are_1526_solvable_graphs_of_up_to_four_states_each_with_a_consistent_heuristic():
    cases = small_graphs(1)
    assert len(cases) == 1526
    assert all(case.solvable and case.consistent for case in cases)


def test_the_secret_changes_names_but_no_shape():
    def shapes(cases):
        return [[[target for target, _ in steps] for steps in case.edges] for case in cases]

    one, other = small_graphs(1), small_graphs(2)
    assert shapes(one) == shapes(other)
    assert one[0].states != other[0].states


def test_every_tree_shape_comes_in_every_ranking_of_its_leaves():
    shapes, rankings = (1, 3, 11), (3, 13, 75)  # the little Schröder numbers, and the Fubini numbers
    counts = [shape * ranking for shape, ranking in zip(shapes, rankings, strict=True)]
    assert len([*trees(Random(1))]) == sum(counts) + sum(counts[:2])
