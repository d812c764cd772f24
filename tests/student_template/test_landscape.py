import pytest

from searchlab.landscape import Landscape


def test_links_go_both_ways_or_one():
    landscape = Landscape.parse("A-B, B>C", {"A": 2, "B": 1, "C": 0, "D": 5})
    assert [landscape.neighbours(state) for state in "ABCD"] == [["B"], ["A", "C"], [], []]


@pytest.mark.parametrize(
    ("links", "costs", "cause"),
    [
        ("A-B", {"A": 1}, "'B' has no cost"),
        ("A-A", {"A": 1}, "linked to itself"),
        ("A-B, B-A", {"A": 1, "B": 1}, "twice"),
        ("", {"A": -1}, "0 or more"),
        ("", {}, "at least one state"),
    ],
)
def test_a_bad_landscape_is_refused_with_its_cause(links, costs, cause):
    with pytest.raises(ValueError, match=cause):
        Landscape.parse(links, costs)
