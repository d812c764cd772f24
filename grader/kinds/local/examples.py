"""Small landscapes on which the well-known mistakes show. Hidden cases hold disguised copies of them."""

from typing import Any

from grader.kinds.local.case import LocalCase
from searchlab.landscape import Landscape


def small(links: str, costs: list[float], starts: str = "A", **arguments: Any) -> LocalCase:
    """The costs are those of A, B, C and so on."""
    return LocalCase(
        Landscape.parse(links, dict(zip("ABCDEFGH", costs, strict=False))), (*starts,), **arguments
    )


EXAMPLES = {
    "steepest_ascent": (
        small("", [1]),
        small("A-B", [0, 1]),
        small("A-B", [1, 0]),
        small("A>B", [1, 1]),  # a plateau with no way back, on which a sideways walk ends
        small("A-B, B-C", [1, 2, 0]),  # a foothill
        small("A-B, B-C", [1, 1, 0]),  # a shoulder
        small("A-B, A-C", [3, 2, 1]),
        small("A-B, A-C", [3, 1, 2]),
        small("A-B, A-C, A-D", [4, 2, 1, 3]),
        small("A-B, A-C, A-D", [3, 2, 4, 1]),
        small("A-B, B-C, C-D, D-E", [5, 4, 2, 1, 3]),
        small("A-B, A-C, B-D", [4, 3, 2, 0]),  # the steeper way is not the way to the solution
        small("A-B, B-C", [3e12, 2e12, 1e12]),  # no number stands for infinity
        small("A-B, B-C", [3e-5, 2e-5, 1e-5]),  # no gain is too small
    ),
    "random_restarts": (
        small("A-B", [2, 1], tries=1, runs=4),
        small("A-B", [1, 0], tries=3, runs=4),
        small("A-B, B-C", [1, 3, 2], tries=3, runs=500),
        small("A-B, B-C, C-D", [1, 3, 2, 0], tries=4, runs=40),
        small("A>B, A>C, D>E", [3, 2, 1, 2, 2], tries=4, runs=30),
    ),
    "simulated_annealing": (
        small("A-B", [1, 0], temperatures=(1, 1)),
        small("A-B", [0, 1], temperatures=(1, 1)),
        small("A-B", [1, 2]),
        small("A-B", [1, 5], temperatures=(2, 2, 2, 2), runs=500),  # Δ/T = 2: a wrong base shows most here
        small("A-B", [1, 2], temperatures=(5,), runs=300),  # a worse move that should mostly be taken
        small("A>B, B>C, C>A", [1, 3, 6], temperatures=(200, 0.2), runs=60),  # each step's own temperature
        small("A-B, A-C, A-D", [3, 1, 3, 8], temperatures=(0.5,), runs=300),  # every neighbour has its turn
        small("A>B, B>C, C>A", [1, 9, 9.5], temperatures=(800, 1), runs=100),  # Δ is not from the best so far
        small("A>B, B>C, C>A", [9, 1, 7], temperatures=(0.5, 0.5), runs=30),  # nor from the start
        small("A>B, B>C, C>A", [2, 3, 1], temperatures=(900, 900), runs=10),  # over a ridge
        small("A>B, B>C, C>A", [1, 3, 6], temperatures=(0.2, 200), runs=20),  # it may warm up
        small("A-B, A-C, A-D", [2, 1, 1, 1], temperatures=(1,), runs=1600),  # no neighbour has two turns
        small("A-B, B-C", [3, 2, 2], temperatures=(50, 50), runs=120),  # it may go straight back
        small("A-B", [1, 0], temperatures=(1,) * 80),  # it stops at a solution, and evaluates no more
    ),
    "stochastic_beam": (
        small("A-B", [1, 0], "AA", temperatures=(1, 1)),
        small("A-B", [1, 0], "AB", temperatures=(1, 1)),
        small("A-B", [1, 2], "AB"),
        small("A-B, A-C", [3, 1, 5], "AAAA", temperatures=(2,), runs=500),  # a wrong base shows most here
        small("A-B, A-C", [3, 1, 2], "AAA", temperatures=(10,), runs=150),  # picks are independent
        small("A-C, A-D, B-E", [2, 2, 1, 1, 9], "AB", temperatures=(1,), runs=60),  # the states compete
        small("A-C, B-D", [2, 2, 3, 1], "AAAB", temperatures=(20,), runs=150),  # duplicates count
        small("A>B, B>C, B>D, C>A, D>A", [3, 3, 1, 4], "AAA", temperatures=(30, 0.5), runs=60),  # it cools
        small("A-B, A-C", [3, 1, 4], "AAA", temperatures=(0.5, 30), runs=20),  # it may warm up
        small("A-B, A-C", [2, 2, 3], "AB", temperatures=(2,), runs=100),  # the beam's own states may be drawn
        small("A-B, B-C", [2, 3, 2], "AA", temperatures=(1, 1), runs=60),  # and those of earlier beams
        small("A-B, A-C, A-D, A-E", [2, 1, 2, 3, 4], temperatures=(40,), runs=300),  # and the worst
        small("A-B, A-C", [45, 40, 44], "AAA", temperatures=(1,), runs=40),  # tiny weights still differ
        small("A-B, A-C", [30, 17, 31], "AAAA", temperatures=(16,), runs=200),  # cost/T is not rounded
        small("A-B", [1, 0], temperatures=(1,) * 80),  # it stops at a solution, and evaluates no more
    ),
}

FREEZING = (
    # e^(−Δ/T) overflows here if it is worked out for a better move.
    small("A>B, B>C, C>D, D>A", [2, 9, 1, 5], temperatures=(1e6, 1e-6, 1e-6), runs=10),
    # A tiny temperature is neither 0 nor some larger one.
    small("A-B", [1e-4, 3e-4], temperatures=(1e-4,), runs=600),
)
"""For annealing."""
