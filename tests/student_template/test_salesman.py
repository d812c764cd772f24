from itertools import pairwise, permutations
from random import Random

import pytest

from grader.kinds.search.case import SearchCase
from searchlab.salesman import Salesman


@pytest.mark.parametrize("cities", range(2, 7))
def test_the_cheapest_solution_is_the_best_of_all_tours(cities):
    rng = Random(cities)
    roads = [[rng.randint(1, 50) for _ in range(cities)] for _ in range(cities)]
    tours = (pairwise((0, *order, 0)) for order in permutations(range(1, cities)))
    assert SearchCase.of(Salesman(roads)).remaining[0] == min(
        sum(roads[a][b] for a, b in tour) for tour in tours
    )


def test_a_table_that_is_not_square_is_refused():
    with pytest.raises(ValueError, match="a row and a column"):
        Salesman([[0, 1]])
