import runpy
from pathlib import Path
from random import Random

import pytest

from searchlab.nonogram import Nonogram, clues


def test_clues_are_read_with_zero_for_an_empty_line():
    assert clues("1, 2 / 0 / 10") == ((1, 2), (), (10,))
    with pytest.raises(ValueError, match="cannot read"):
        clues("1 x")


def test_the_reference_solves_the_published_nonogram():
    code = runpy.run_path(str(Path(__file__).parents[2] / "reference/local-search/local_search.py"))
    parts = [code[f"nonogram_{part}"] for part in ("start", "moves", "cost")]
    puzzle = Nonogram(clues("1 1 1 / 1 2 / 2 2 / 2 / 1"), clues("3 / 1 / 1 / 4 / 4"), *parts)
    climbs = code["random_restarts"](puzzle, 100, Random(1))
    assert climbs[-1][-1] == ("#.#.#", "#..##", "##.##", "...##", "...#.")
